//! `plyweight perft`.

use crate::{
    games::{adapter::legal_moves, args::GameArgs, go::GoAdapter},
    system::console::say,
};
use anyhow::{Context, Result, bail, ensure};
use plyweight::{
    Game, GameName, Player, Side, atomic,
    go::{Action, Board19, Point, Rules},
    loa, othello,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: GameArgs,
    /// The start position: FEN for chess. In other games, the rows from the top in `.` or `-`, `X`
    /// and `O`, then the side to move. In Go, put `/` between rows
    #[arg(long, value_name = "TEXT", conflicts_with = "size", allow_hyphen_values = true)]
    position: Option<String>,
    /// The number of plies. In Go a pass is a move, two passes end the game, and ko is simple
    #[arg(value_parser = clap::value_parser!(u8).range(0..=32))]
    depth: u8,
    /// Write only JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (setup, text, depth) = (args.choice.setup()?, args.position.as_deref(), args.depth);
    let count = || match setup.game {
        GameName::Othello => {
            Ok(text.map_or(Ok(othello::Position::START), str::parse)?.perft(depth))
        }
        GameName::Atomic => {
            Ok(perft(&text.map_or(Ok(atomic::Position::START), str::parse)?, depth, |_| false))
        }
        GameName::Loa | GameName::Loaps => {
            let rules =
                if setup.game == GameName::Loa { loa::Rules::STANDARD } else { loa::Rules::LOAPS };
            let parse = |text| loa::Position::parse(rules, text);
            Ok(perft(&text.map_or(Ok(loa::Position::new(rules)), parse)?, depth, |_| false))
        }
        GameName::Go => {
            let empty = || Board19::new(GoAdapter::new(setup)?.rules).context("no such board");
            anyhow::Ok(perft(&text.map_or_else(empty, go_position)?, depth, Game::is_over))
        }
        _ => {
            ensure!(text.is_none(), "this game has no text for positions");
            replay(&mut args.choice.adapter()?.referee(0)?, depth)
        }
    };
    let count = count().context("cannot read the position")?;
    if args.json {
        say!("{}", serde_json::json!({"depth": args.depth, "count": count}));
    } else {
        say!("{count}");
    }
    Ok(())
}

/// Counts the move sequences of `depth` plies. Only Go needs `is_over`, because it lists moves even
/// when its game has ended.
fn perft<G: Game>(position: &G, depth: u8, is_over: fn(&G) -> bool) -> u64 {
    let mut count = u64::from(depth == 0);
    if depth > 0 && !is_over(position) {
        position.legal_moves(|mv| {
            count += if depth == 1 {
                1
            } else {
                let mut next = *position;
                next.play(mv);
                perft(&next, depth - 1, is_over)
            };
        });
    }
    count
}

/// Counts the same sequences through a `Player`. This works for any game, but is far slower.
fn replay(player: &mut Player<'_>, depth: u8) -> Result<u64> {
    let Some(less) = depth.checked_sub(1) else { return Ok(1) };
    legal_moves(player).into_iter().try_fold(0, |count, mv| {
        player.play(mv)?;
        let more = replay(player, less)?;
        Ok(player.undo().map(|_| count + more)?)
    })
}

fn go_position(text: &str) -> Result<Board19> {
    let text = text.trim_start_matches('\u{feff}').to_ascii_lowercase();
    let mut rows: Vec<&str> =
        text.split(['/', ' ', '\t', '\r', '\n']).filter(|row| !row.is_empty()).collect();
    let turn = rows.pop_if(|last| matches!(*last, "b" | "w"));
    let rules = rows.len().try_into().ok().and_then(Rules::new).context("expected 5 to 19 rows")?;
    ensure!(rows.iter().all(|row| row.chars().count() == rows.len()), "the board must be square");
    let mut board = Board19::new(rules).context("no such board")?;
    for (point, symbol) in Point::all(rules.size()).zip(rows.concat().chars()) {
        let side = match symbol {
            '.' | '-' => continue,
            'x' => Side::Black,
            'o' => Side::White,
            _ => bail!("expected ., -, X or O at {point}"),
        };
        let mv = Action::Place(side, point).into();
        board.check(mv).with_context(|| format!("at {point}"))?;
        board.play(mv);
    }
    board.play(Action::Turn(if turn == Some("w") { Side::White } else { Side::Black }).into());
    Ok(board)
}
