//! The Planet Wars referee, which enforces the contest's rules and its time limit for each turn.

use crate::{
    games::{
        agent::{Fault, forfeit},
        ending::Ending,
        planet_wars::{game::Game, maps::Maps, replay},
    },
    matches::pairing::{FinishedGame, Pairing},
};
use anyhow::{Context, Result, anyhow};
use plyweight::{Outcome, Side};
use std::time::{Duration, Instant};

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
    let turn_time = pairing.control.map_or(TURN_TIME, |control| control.main);
    let (start_time, names) = (pairing.timeout.unwrap_or(START_TIME), pairing.names());
    let cannot_start = |side: usize| format!("cannot start {:?}", names[side]);
    let start = |side: Side| {
        let (entrant, seed) = pairing.entrant(side);
        entrant.start_planet_wars(seed, turn_time).with_context(|| cannot_start(side.index()))
    };
    let mut agents = [start(Side::Black)?, start(Side::White)?];
    let mut game = Game::new(maps.choose(pairing.round, pairing.a_side))?;
    let mut spent = [Duration::ZERO; 2];
    let mut ending = loop {
        let allowed =
            u64::from(turn_time) + u64::from(start_time) * u64::from(game.turn() < START_TURNS);
        let [black, white] = Side::BOTH.map(|side| {
            let asked = Instant::now();
            let orders =
                agents[side.index()].orders(&game, side, asked + Duration::from_millis(allowed));
            spent[side.index()] += asked.elapsed();
            orders
        });
        // The protocol has no greeting, so only the first turn shows whether a command runs at all.
        if game.turn() == 0 {
            for (side, orders) in [&black, &white].into_iter().enumerate() {
                if let Err(Fault::Forfeit(reason)) = orders
                    && agents[side].exits_unfinished()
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
    Ok(FinishedGame { ending, moves: game.moves(), spent, turns: [game.turn() as u32; 2], record })
}
