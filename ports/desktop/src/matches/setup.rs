//! The game that a run plays, with its openings or its maps.

use super::openings::Openings;
use crate::games::{adapter::GameAdapter, planet_wars::maps::Maps};

pub enum MatchSetup {
    Board(Box<dyn GameAdapter>, Openings),
    Planets(Maps),
}

impl MatchSetup {
    /// Returns the number of random moves in an opening, and the fingerprint of the openings or
    /// maps.
    pub fn starts(&self) -> (u8, Option<String>) {
        match self {
            MatchSetup::Board(_, openings) => (openings.random, openings.fingerprint()),
            MatchSetup::Planets(maps) => (0, maps.fingerprint()),
        }
    }
}
