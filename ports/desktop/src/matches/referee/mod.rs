//! Plays one game between two players, and enforces the rules and the clock.

mod board;
pub mod planet_wars;

use super::{
    pairing::{FinishedGame, Pairing},
    setup::MatchSetup,
};
use anyhow::Result;

/// Plays a game. Calls `on_start` once both players are known to run.
pub fn play(pairing: &Pairing<'_>, on_start: &dyn Fn() -> Result<()>) -> Result<FinishedGame> {
    match pairing.setup {
        MatchSetup::Board(adapter, openings) => {
            board::play(pairing, &**adapter, openings, on_start)
        }
        MatchSetup::Planets(maps) => planet_wars::play(pairing, maps, on_start),
    }
}

/// Checks that player A starts, without playing a game.
pub fn try_out(pairing: &Pairing<'_>) -> Result<()> {
    match pairing.setup {
        MatchSetup::Board(adapter, _) => {
            board::start(pairing, &**adapter, pairing.a_side).map(drop)
        }
        MatchSetup::Planets(maps) => planet_wars::try_out(pairing, maps),
    }
}
