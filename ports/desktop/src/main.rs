//! The desktop program.

mod commands;
mod console;
mod contest;
mod ending;
mod fics;
mod files;
mod go;
mod move_list;
mod pgn;
mod pipe;
mod planet_wars;
mod process;
mod process_tree;
mod settings;
mod shutdown;
mod squares;
mod table;
mod terminal;
mod threads;
mod unsupported;

use clap::{Parser, Subcommand};
use commands::{analyze, bench, book, gtp, matches, merge, perft, play, solve, tournament, uci};
use std::process::ExitCode;

/// A game engine small enough for a microcontroller. With no command, it plays you at Go.
#[derive(Parser)]
#[command(name = "plyweight", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal. With no terminal on standard input, show one self-played game
    Play(play::Args),
    /// Speak the Go Text Protocol on standard input and output
    Gtp(gtp::Args),
    /// Speak the Universal Chess Interface for atomic chess
    Uci(uci::Args),
    /// Play atomic chess on an Internet chess server
    Fics(fics::Args),
    /// Speak the Planet Wars contest's protocol
    PlanetWars(commands::planet_wars::Args),
    /// Show a record's position, best moves, win rate and ownership
    Analyze(analyze::Args),
    /// Play a refereed match between two players
    Match(matches::Args),
    /// Report on stored matches, and gather their shards
    Merge(merge::Args),
    /// Play all against all, then a knockout of the best four
    Tournament(tournament::Args),
    /// Count the lines of play of a given length
    Perft(perft::Args),
    /// Find an Othello position's best move and exact score
    Solve(solve::Args),
    /// Build an opening book
    Book(book::Args),
    /// Time light playouts, or a level over a whole game
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let command = cli.command.unwrap_or(Command::Play(cli.play));
    let result = shutdown::handle_signals().and_then(|()| match command {
        Command::Play(args) => play::run(&args),
        Command::Gtp(args) => gtp::run(&args),
        Command::Uci(args) => uci::run(&args),
        Command::Fics(args) => fics::run(&args),
        Command::PlanetWars(args) => commands::planet_wars::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Match(args) => matches::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Tournament(args) => tournament::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Book(args) => book::run(&args),
        Command::Bench(args) => bench::run(&args),
    });
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
