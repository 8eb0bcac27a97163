//! What a run's games are played on, and one game there.

use super::{Entrant, Openings, Options, Played, derive_seed, referee};
use crate::{
    ending::Ending,
    planet_wars::{self, Maps},
    table::Table,
};
use anyhow::{Result, ensure};
use plyweight::{
    Side,
    clock::{Overtime, TimeControl},
};
use std::time::Duration;

/// The contest's milliseconds for a turn of Planet Wars, and those more for each of the first two.
pub const TURN_TIMES: [u32; 2] = [1000, 2000];

pub enum Venue {
    Board(Box<dyn Table>, Openings),
    Planets(Maps),
}

impl Venue {
    pub fn new(options: &Options) -> Result<Venue> {
        if options.choice.is_planet_wars()? {
            let has_openings = options.opening.is_some() || options.openings.is_some();
            ensure!(!has_openings, "Planet Wars has no openings; it takes --maps");
            return Maps::new(options.maps.as_deref()).map(Venue::Planets);
        }
        ensure!(options.maps.is_none(), "only Planet Wars takes --maps");
        let table = options.choice.table()?;
        let openings = Openings::new(&*table, options.openings.as_deref(), options.opening)?;
        Ok(Venue::Board(table, openings))
    }

    /// The random moves in an opening, and the fingerprint of the list of openings or maps.
    pub fn starts(&self) -> (u8, Option<String>) {
        match self {
            Venue::Board(_, openings) => (openings.random, openings.fingerprint()),
            Venue::Planets(maps) => (0, maps.fingerprint()),
        }
    }

    pub fn check(&self, control: Option<TimeControl>) -> Result<()> {
        let is_plain = control.is_none_or(|control| control.overtime == Overtime::None);
        ensure!(
            is_plain || matches!(self, Venue::Board(..)),
            "in Planet Wars the clock is one time, for each turn"
        );
        Ok(())
    }
}

/// One of a pair of games, which share their opening.
pub struct Fixture<'a> {
    pub venue: &'a Venue,
    /// A, then B.
    pub entrants: [&'a Entrant; 2],
    /// The side that A has.
    pub a_side: Side,
    /// The pair's seed.
    pub seed: u64,
    /// Picks the pair's maps. A match's pairs count up from its seed.
    pub round: u64,
    pub control: Option<TimeControl>,
    /// Milliseconds for a reply that no clock covers.
    pub timeout: Option<u32>,
}

/// What a referee reports. Pairs of values are Black's, then White's.
pub struct Finished {
    pub ending: Ending,
    pub moves: Vec<String>,
    pub spent: [Duration; 2],
    pub turns: [u32; 2],
    /// The game's file, and its extension.
    pub record: (String, &'static str),
}

impl Fixture<'_> {
    /// Who has a side, and their seed.
    pub(super) fn entrant(&self, side: Side) -> (&Entrant, u64) {
        let seed = derive_seed(self.seed, (2 * self.a_side.index() + side.index()) as u64);
        (self.entrants[usize::from(side != self.a_side)], seed)
    }

    /// Plays the game, and returns it with its record and the record's extension. Calls `on_start`
    /// once both players are known to run.
    pub fn play(
        &self,
        on_start: &dyn Fn() -> Result<()>,
    ) -> Result<(Played, (String, &'static str))> {
        let names = Side::BOTH.map(|side| &self.entrant(side).0.name[..]);
        let game = match self.venue {
            Venue::Board(table, openings) => {
                referee::play(self, &**table, openings, names, on_start)?
            }
            Venue::Planets(maps) => {
                let [black, white] = Side::BOTH.map(|side| self.entrant(side));
                let contestants = [black.0.contestant(black.1)?, white.0.contestant(white.1)?];
                let turn = self.control.map_or(TURN_TIMES[0], |control| control.main);
                let times = [turn, self.timeout.unwrap_or(TURN_TIMES[1])];
                planet_wars::referee(
                    maps.choose(self.round, self.a_side),
                    contestants,
                    names,
                    times,
                    on_start,
                )?
            }
        };
        let order = [self.a_side.index(), (!self.a_side).index()];
        let played = Played {
            a_side: self.a_side.to_string(),
            a_score: f64::from(game.ending.outcome.half_points(self.a_side)) / 2.0,
            result: game.ending.result,
            reason: game.ending.reason,
            moves: game.moves,
            seconds: order.map(|side| game.spent[side].as_micros() as f64 / 1e6),
            turns: order.map(|side| game.turns[side]),
        };
        Ok((played, game.record))
    }
}
