//! `cargo xtask`.

use anyhow::Result;
use clap::Parser;
use std::process::ExitCode;
use xtask::{
    api, bench, cart, dist, experiment,
    firmware::Image,
    kit, methods,
    port::{GO_WHOLE, Port},
    root, size, strength,
    target::{Order, Target},
};

/// Builds, runs and measures the ports, and repeats the published experiments
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build a port, and print where it is
    Build(Order),
    /// Run a port in its emulator. A board's serial line is standard input and output
    Run {
        #[command(flatten)]
        order: Order,
        /// Flash a real board with probe-rs, and show its log
        #[arg(long)]
        probe: bool,
    },
    /// Measure flash, static RAM and peak stack, and fail over budget
    Size {
        /// [default: all]
        target: Option<Target>,
    },
    /// Count instructions in QEMU, or a cart's fuel in wasmi, and fail over budget
    Bench(bench::Args),
    /// Build every port into target/dist, for a release
    Dist,
    /// Hold the public interfaces to their listings in ci/api
    Api {
        /// List what is new, and so promise it
        #[arg(long)]
        add: bool,
    },
    /// Run clippy on all the ports
    Lint,
    /// Write the C header again
    Header,
    /// Repeat Don Dailey's experiment on depth and playouts
    Experiment(strength::Args),
    /// Measure each method's memory, instructions and strength
    Methods(methods::Args),
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Build(order) => order.build()?.iter().for_each(|path| println!("{}", path.display())),
        Task::Run { order, probe: false } => order.run()?,
        Task::Run { order, probe: true } => order.probe()?,
        Task::Size { target } => size::report(target)?,
        Task::Bench(args) => bench::report(&args)?,
        Task::Dist => dist::gather()?.iter().for_each(|path| println!("{}", path.display())),
        Task::Api { add } => api::hold(add)?,
        Task::Lint => {
            Image::ALL.iter().try_for_each(Image::lint)?;
            cart::with_port("go", |port| port.lint())?;
            Port {
                package: "plyweight-c",
                triple: "thumbv7em-none-eabi",
                engine: GO_WHOLE,
                arguments: &[],
            }
            .lint()?;
        }
        Task::Header => std::fs::write(root().join(kit::HEADER), kit::header()?)?,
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
