//! The game that a run plays, with its openings or its maps.

use super::openings::Openings;
use crate::games::{adapter::GameAdapter, planet_wars::maps::Maps};
use anyhow::{Result, ensure};
use plyweight::clock::{Overtime, TimeControl};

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

    pub fn check(&self, control: Option<TimeControl>) -> Result<()> {
        let is_plain = control.is_none_or(|control| control.overtime == Overtime::None);
        ensure!(
            is_plain || matches!(self, MatchSetup::Board(..)),
            "in Planet Wars the clock is one time, for each turn"
        );
        Ok(())
    }
}
