//! Games that lack a notation or a grid get the commands that do not need those.

mod desk;

use desk::Desk;
use four::Four;
use plyweight::{GameDef, Games};
use std::{env, process::ExitCode};

static NO_NOTATION: GameDef = GameDef::of::<Four>(129, "no-notation", &()).grid().done();
static NO_GRID: GameDef = GameDef::of::<Four>(130, "no-grid", &()).notation().done();
static GAMES: Games = Games::with(&[&NO_NOTATION, &NO_GRID]);

/// With `--game` among its arguments, this is the desktop program. Otherwise it tests that.
fn main() -> ExitCode {
    if env::args().any(|word| word == "--game") {
        return plyweight_cli::run(GAMES);
    }
    let desk = Desk::new(env::current_exe().unwrap());
    for command in ["play", "match club club", "tournament club club"] {
        desk.refuses(&format!("{command} --game no-notation"), "no notation");
    }
    let replies = desk.run("gtp --game no-notation", &[], "genmove b\n").unwrap();
    desk::assert_has(&replies, "? this game has no notation");
    desk.says("perft --game no-notation 2", "49");
    desk.says("bench --game no-notation --level club", "moves");
    desk.says("book --game no-notation --out a --positions 1 --nodes 20 --player club", "bytes");

    desk.refuses("book --game no-grid --out b", "no grid");
    desk.refuses("play --game no-grid --book a", "another game");
    desk.says("play --game no-grid --level club", "Moves: ");
    let other = format!("gtp:\"{}\" gtp --game no-grid --level club", desk.program.display());
    let report = desk.run("match --game no-grid --games 2 --json club", &[&other], "").unwrap();
    desk::assert_has(&report, r#""forfeits":[]"#);
    ExitCode::SUCCESS
}
