//! The terms of one game, and what its referee reports.

use super::{entrant::Entrant, setup::MatchSetup};
use crate::{games::ending::Ending, system::seeds::derive_seed};
use plyweight::{Side, clock::TimeControl};
use std::time::Duration;

/// One of a pair of games, which share their opening.
pub struct Pairing<'a> {
    pub setup: &'a MatchSetup,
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
pub struct FinishedGame {
    pub ending: Ending,
    pub moves: Vec<String>,
    pub spent: [Duration; 2],
    pub turns: [u32; 2],
    /// The game's file, and its extension.
    pub record: (String, &'static str),
}

impl Pairing<'_> {
    /// Who has a side, and their seed.
    pub fn entrant(&self, side: Side) -> (&Entrant, u64) {
        let seed = derive_seed(self.seed, (2 * self.a_side.index() + side.index()) as u64);
        (self.entrants[usize::from(side != self.a_side)], seed)
    }

    /// The players' names, Black's first.
    pub fn names(&self) -> [&str; 2] {
        Side::BOTH.map(|side| self.entrant(side).0.name.as_str())
    }
}
