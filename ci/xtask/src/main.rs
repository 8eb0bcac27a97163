//! `cargo xtask`.

use anyhow::Result;
use clap::Parser;
use std::process::ExitCode;
use xtask::{
    bench, emulator, experiment,
    firmware::{Image, Target},
    methods, size, strength,
};

/// Builds, runs and measures the firmware, and repeats the published experiments
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build firmware, and print the path of its ELF file
    Build(Firmware),
    /// Run firmware in QEMU: GTP on standard input and output, its log on standard error
    Run(Firmware),
    /// Measure flash, static RAM and peak stack, and fail over budget
    Size {
        /// [default: all]
        target: Option<Target>,
    },
    /// Count instructions in QEMU: a light playout, and a move over whole games
    Bench(bench::Args),
    /// Run clippy on all the firmware
    Lint,
    /// Repeat Don Dailey's experiment on depth and playouts
    Experiment(strength::Args),
    /// Measure each method's memory, instructions and strength
    Methods(methods::Args),
}

#[derive(clap::Args)]
struct Firmware {
    target: Target,
    /// The games that go in
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = ["go"], default_value = "go")]
    games: Vec<String>,
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Build(firmware) => println!("{}", firmware.target.image().build()?.display()),
        Task::Run(firmware) => emulator::connect(firmware.target.image())?,
        Task::Size { target } => size::report(target)?,
        Task::Bench(args) => bench::report(&args)?,
        Task::Lint => Image::ALL.iter().try_for_each(Image::lint)?,
        Task::Experiment(args) => experiment::run(&args)?,
        Task::Methods(args) => methods::run(&args)?,
    }
    Ok(())
}

fn main() -> ExitCode {
    let result = run(Task::parse()).inspect_err(|error| eprintln!("error: {error:#}"));
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[test]
fn the_arguments_are_consistent() {
    <Task as clap::CommandFactory>::command().debug_assert();
}
