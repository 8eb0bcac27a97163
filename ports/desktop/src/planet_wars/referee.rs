//! Plays one game, and holds both sides to the contest's rules and its time a turn.

use super::{Map, bot, game::Game, replay};
use crate::{
    console::plain,
    contest::{Fault, Finished, forfeit},
    ending::Ending,
    process::Process,
    settings::{SLICE, Settings},
};
use anyhow::{Context, Result, anyhow};
use plyweight::{
    Outcome, Progress, Side,
    planet_wars::{Bot, Order},
};
use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

/// The first turns, on which a program has extra time to start.
const SLOW_TURNS: usize = 2;
/// The most lines in a reply.
const LINE_LIMIT: usize = 100_000;

/// How long to wait for a program to exit, after it has printed something other than orders.
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

/// Who plays a side.
pub enum Contestant<'a> {
    BuiltIn(&'a Settings, u64),
    /// A shell command.
    Outside(String),
}

/// The same, once the game has begun.
pub enum Commander {
    BuiltIn(Box<Bot<'static>>),
    Outside(Process),
}

impl Commander {
    /// `time` is in milliseconds a turn.
    pub fn new(contestant: &Contestant<'_>, time: Option<u32>) -> Result<Commander> {
        Ok(match *contestant {
            Contestant::BuiltIn(settings, seed) => {
                let mut settings = *settings;
                settings.level.time = settings.level.time.into_iter().chain(time).min();
                Commander::BuiltIn(Box::new(bot(&settings, seed ^ settings.seed.unwrap_or(0))?))
            }
            Contestant::Outside(ref command) => Commander::Outside(Process::start(command)?),
        })
    }

    pub fn orders(
        &mut self,
        game: &Game,
        side: Side,
        deadline: Instant,
    ) -> Result<Vec<Order>, Fault> {
        match self {
            Commander::BuiltIn(bot) => {
                let start = Instant::now();
                bot.read(game.text(side)).map_err(|error| forfeit(error.reason))?;
                bot.think(Side::Black, game.turns_left()).map_err(forfeit)?;
                while bot.step(SLICE) == Progress::Thinking {
                    bot.elapsed(start.elapsed().as_millis() as u32);
                }
                if Instant::now() > deadline {
                    Err(Fault::OutOfTime)
                } else {
                    Ok(bot.orders().collect())
                }
            }
            Commander::Outside(process) => {
                process.send(&game.text(side));
                listen(process, deadline)
            }
        }
    }

    /// Whether the program exits without finishing its reply, as after printing a usage message.
    fn exits_unfinished(&self) -> bool {
        let Commander::Outside(process) = self else { return false };
        let deadline = Instant::now() + TIME_TO_EXIT;
        loop {
            match process.read_line(deadline) {
                Ok(line) if line.trim().eq_ignore_ascii_case("go") => return false,
                Ok(_) => {}
                Err(error) => return error == RecvTimeoutError::Disconnected,
            }
        }
    }
}

fn listen(process: &Process, deadline: Instant) -> Result<Vec<Order>, Fault> {
    let mut orders = Vec::new();
    for _ in 0..LINE_LIMIT {
        let line = process.read_line(deadline).map_err(|error| match error {
            RecvTimeoutError::Timeout => Fault::OutOfTime,
            RecvTimeoutError::Disconnected => forfeit(process.departure("go")),
        })?;
        match line.trim() {
            "" => {}
            go if go.eq_ignore_ascii_case("go") => return Ok(orders),
            line => orders.push(
                line.parse()
                    .map_err(|error| forfeit(format!("{:?}: {error}", plain(line, 100))))?,
            ),
        }
    }
    Err(forfeit(format!("it wrote more than {LINE_LIMIT} lines in a turn")))
}

/// Black is first in each pair. `times` are the milliseconds a turn, and those more for a start.
/// The sides think one after the other, so that each has the core to itself.
pub fn referee(
    map: Map,
    contestants: [Contestant<'_>; 2],
    names: [&str; 2],
    times: [u32; 2],
    on_start: &dyn Fn() -> Result<()>,
) -> Result<Finished> {
    let cannot_start = |side: usize| format!("cannot start {:?}", names[side]);
    let start = |side: usize| {
        Commander::new(&contestants[side], Some(times[0])).with_context(|| cannot_start(side))
    };
    let (mut commanders, mut game) = ([start(0)?, start(1)?], Game::new(map)?);
    let mut spent = [Duration::ZERO; 2];
    let mut ending = loop {
        let allowed =
            u64::from(times[0]) + u64::from(times[1]) * u64::from(game.turn() < SLOW_TURNS);
        let [black, white] = Side::BOTH.map(|side| {
            let asked = Instant::now();
            let orders = commanders[side.index()].orders(
                &game,
                side,
                asked + Duration::from_millis(allowed),
            );
            spent[side.index()] += asked.elapsed();
            orders
        });
        // The protocol has no greeting, so only the first turn shows whether a command runs at all.
        if game.turn() == 0 {
            for (side, orders) in [&black, &white].into_iter().enumerate() {
                if let Err(Fault::Forfeit(reason)) = orders
                    && commanders[side].exits_unfinished()
                {
                    return Err(anyhow!("{reason}").context(cannot_start(side)));
                }
            }
            on_start()?;
        }
        let faults = [(Side::Black, black), (Side::White, white)].map(|(side, orders)| {
            let obey = |order| {
                game.launch(side, order).map_err(|error| forfeit(format!("\"{order}\": {error}")))
            };
            orders
                .and_then(|orders| orders.into_iter().try_for_each(obey))
                .err()
                .map(|fault| fault.ending(side))
        });
        game.advance();
        match faults {
            [Some(black), Some(white)] => {
                let reason = format!("{}, and {}", black.reason, white.reason);
                break Ending { outcome: Outcome::Draw, result: "0+F".into(), reason };
            }
            [Some(ending), None] | [None, Some(ending)] => break ending,
            [None, None] if let Some(ending) = game.ending() => break ending,
            [None, None] => {}
        }
    };
    ending.reason = format!("{}, on {}", ending.reason, game.map.name);
    let record = (replay::page(&game, names, &ending), "html");
    Ok(Finished { ending, moves: game.moves(), spent, turns: [game.turn() as u32; 2], record })
}
