//! The Planet Wars referee, which enforces the contest's rules and its time limit for each turn.

use crate::{
    games::{
        agent::{Fault, forfeit},
        ending::Ending,
        planet_wars::{game::Game, maps::Maps, replay},
    },
    matches::{
        agents::planet_wars::PlanetWarsAgent,
        entrant::Entrant,
        pairing::{FinishedGame, Pairing},
    },
    system::time::describe_time,
};
use anyhow::{Context, Result, anyhow};
use plyweight::{Outcome, Side};
use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

/// The contest's time for a turn, in milliseconds.
pub const TURN_TIME: u32 = 1000;
/// The extra milliseconds that a program gets on each of the first turns, so that it can start.
const START_TIME: u32 = 2000;
/// The number of turns with that extra time.
const START_TURNS: usize = 2;

/// The two sides think one after the other, so that neither slows the other down.
pub fn play(
    pairing: &Pairing<'_>,
    maps: &Maps,
    on_start: &dyn Fn() -> Result<()>,
) -> Result<FinishedGame> {
    let mut agents = [start(pairing, Side::Black)?, start(pairing, Side::White)?];
    let mut game = Game::new(maps.choose(pairing.round, pairing.a_side))?;
    let mut spent = [Duration::ZERO; 2];
    let mut ending = loop {
        let allowed = time_allowed(pairing, &game);
        let [black, white] = Side::BOTH.map(|side| {
            let asked = Instant::now();
            let orders = agents[side.index()].orders(&game, side, asked + allowed);
            spent[side.index()] += asked.elapsed();
            orders
        });
        if game.turn() == 0 {
            for (side, orders) in [(Side::Black, &black), (Side::White, &white)] {
                let fault = orders.as_ref().err();
                check_first_turn(pairing.entrant(side).0, &agents[side.index()], fault, allowed)?;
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
    let record = (replay::page(&game, pairing.names(), &ending), "html");
    Ok(FinishedGame { ending, moves: game.moves(), spent, turns: [game.turn() as u32; 2], record })
}

/// Starts player A, and asks it for the first turn's orders.
pub fn try_out(pairing: &Pairing<'_>, maps: &Maps) -> Result<()> {
    let mut agent = start(pairing, pairing.a_side)?;
    let game = Game::new(maps.choose(pairing.round, pairing.a_side))?;
    let allowed = time_allowed(pairing, &game);
    let fault = agent.orders(&game, pairing.a_side, Instant::now() + allowed).err();
    check_first_turn(pairing.entrants[0], &agent, fault.as_ref(), allowed)
}

fn start(pairing: &Pairing<'_>, side: Side) -> Result<PlanetWarsAgent> {
    let (entrant, seed) = pairing.entrant(side);
    entrant.start_planet_wars(seed, turn_time(pairing)).with_context(|| entrant.cannot_start())
}

fn turn_time(pairing: &Pairing<'_>) -> u32 {
    pairing.control.map_or(TURN_TIME, |control| control.main)
}

/// Each side's time for the game's next turn.
fn time_allowed(pairing: &Pairing<'_>, game: &Game) -> Duration {
    let extra = if game.turn() < START_TURNS { pairing.timeout.unwrap_or(START_TIME) } else { 0 };
    Duration::from_millis(u64::from(turn_time(pairing)) + u64::from(extra))
}

/// The protocol has no greeting, so only the first turn shows whether a command is a bot at all.
/// Fails if the program exits during that turn, or has never finished a turn in this run.
fn check_first_turn(
    entrant: &Entrant,
    agent: &PlanetWarsAgent,
    fault: Option<&Fault>,
    allowed: Duration,
) -> Result<()> {
    const NEVER: &str = "it has never finished a Planet Wars turn with \"go\"";
    let Some((fault, end)) = fault.and_then(|fault| Some((fault, agent.finish_reply().err()?)))
    else {
        entrant.note_finished_turn();
        return Ok(());
    };
    let error = match (fault, end) {
        (Fault::Forfeit(reason), RecvTimeoutError::Disconnected) => anyhow!("{reason}"),
        _ if entrant.has_finished_turn() => return Ok(()),
        (Fault::OutOfTime, _) => {
            let time = describe_time(allowed.as_millis().try_into().unwrap_or(u32::MAX));
            anyhow!("{NEVER}: no reply in {time}; if it is slow to start, raise --timeout")
        }
        _ => anyhow!("{NEVER}: {fault}"),
    };
    Err(error.context(entrant.cannot_start()))
}
