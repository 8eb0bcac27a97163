//! A player of Planet Wars: the built-in bot, or an outside program.

use crate::{
    games::{
        agent::{Fault, forfeit},
        planet_wars::{bot::start_bot, game::Game},
    },
    system::{
        console::printable,
        process::Process,
        settings::{SLICE, Settings},
    },
};
use anyhow::Result;
use plyweight::{
    Progress, Side,
    planet_wars::{Bot, Order},
};
use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

/// The most lines in a reply.
const LINE_LIMIT: usize = 100_000;

/// How long to wait for the end of a bad or late reply.
const TIME_TO_FINISH: Duration = Duration::from_millis(500);

pub enum PlanetWarsAgent {
    BuiltIn(Box<Bot<'static>>),
    Program(Process),
}

impl PlanetWarsAgent {
    /// Starts the built-in bot. `time` limits each turn, in milliseconds.
    pub fn built_in(settings: &Settings, seed: u64, time: Option<u32>) -> Result<PlanetWarsAgent> {
        let mut settings = *settings;
        settings.level.time = settings.level.time.into_iter().chain(time).min();
        let bot = start_bot(&settings, seed ^ settings.seed.unwrap_or(0))?;
        Ok(PlanetWarsAgent::BuiltIn(Box::new(bot)))
    }

    /// Asks for one turn's orders.
    pub fn orders(
        &mut self,
        game: &Game,
        side: Side,
        deadline: Instant,
    ) -> Result<Vec<Order>, Fault> {
        match self {
            PlanetWarsAgent::BuiltIn(bot) => {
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
            PlanetWarsAgent::Program(process) => {
                process.send(&game.text(side));
                read_orders(process, deadline)
            }
        }
    }

    /// Reads the rest of a bad or late reply, up to its `go`. Fails if the program exits first, as
    /// after printing a usage message, or if no `go` comes.
    pub fn finish_reply(&self) -> Result<(), RecvTimeoutError> {
        if let PlanetWarsAgent::Program(process) = self {
            let deadline = Instant::now() + TIME_TO_FINISH;
            while !process.read_line(deadline)?.trim().eq_ignore_ascii_case("go") {}
        }
        Ok(())
    }
}

fn read_orders(process: &Process, deadline: Instant) -> Result<Vec<Order>, Fault> {
    let mut orders = Vec::new();
    for _ in 0..LINE_LIMIT {
        let line = process.read_line(deadline).map_err(|error| match error {
            RecvTimeoutError::Timeout => Fault::OutOfTime,
            RecvTimeoutError::Disconnected => forfeit(process.exit_reason("go")),
        })?;
        match line.trim() {
            "" => {}
            go if go.eq_ignore_ascii_case("go") => return Ok(orders),
            line => orders.push(
                line.parse()
                    .map_err(|error| forfeit(format!("{:?}: {error}", printable(line, 100))))?,
            ),
        }
    }
    Err(forfeit(format!("it wrote more than {LINE_LIMIT} lines in a turn")))
}
