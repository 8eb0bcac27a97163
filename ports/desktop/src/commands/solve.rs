//! `plyweight solve`.

use crate::{
    games::args::GameKind,
    system::{console::say, settings::Settings},
};
use anyhow::{Context, Result, ensure};
use plyweight::othello::{Position, Solver, move_text};
use std::time::Instant;

/// The most empty squares. Every two more make a solution take about five times as long.
const MOST_EMPTIES: u8 = 30;

#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(long, value_enum, default_value = "othello", ignore_case = true)]
    game: GameKind,
    /// The 64 squares from a1 to h8 in X, O and -, then the side to move: a line of an .obf file
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: String,
    /// The memory for the search and its transposition table
    #[arg(long, value_name = "SIZE", default_value = "64MiB")]
    memory: String,
    /// Write only JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(<&str>::from(args.game) == "othello", "only Othello can be solved");
    let position: Position = args.position.parse().context("cannot read the position")?;
    let empties = plyweight::Side::BOTH.iter().fold(64, |left, &side| left - position.count(side));
    ensure!(
        empties <= MOST_EMPTIES,
        "it has {empties} empty squares, and the limit is {MOST_EMPTIES}"
    );
    // Clearing a large table would take longer than solving a small endgame.
    let given = Settings::new(vec![("memory", &args.memory)])?.level.memory;
    let bytes = given.min(64 << empties.clamp(10, 20));
    let (mut memory, start) = (vec![0; bytes as usize / 8], Instant::now());
    let mut solver = Solver::new(&mut memory, position)?;
    let solution =
        std::iter::repeat_with(|| solver.step(u32::MAX)).flatten().next().context("no solution")?;
    let (best, score) = match solution.best.and_then(move_text) {
        Some(best) if !position.follows_a_pass() => (best.to_string(), solution.score),
        Some(_) => ("pass".into(), -solution.score),
        None => ("end".into(), solution.score),
    };
    if args.json {
        let seconds = start.elapsed().as_secs_f64();
        say!("{}", serde_json::json!({"best": best, "score": score, "seconds": seconds}));
    } else {
        say!("{best} {score:+}");
    }
    Ok(())
}
