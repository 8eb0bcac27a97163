//! The terms of one game, and what its referee reports.

use super::{entrant::Entrant, setup::MatchSetup};
use crate::{games::ending::Ending, system::seeds::derive_seed};
use plyweight::{Side, clock::TimeControl};
use std::time::Duration;

/// The terms of one game. Games come in pairs that share a seed and an opening.
pub struct Pairing<'a> {
    pub setup: &'a MatchSetup,
    /// Player A, then player B.
    pub entrants: [&'a Entrant; 2],
    /// The side that player A plays.
    pub a_side: Side,
    /// The pair's seed.
    pub seed: u64,
    /// Chooses the pair's maps in Planet Wars. In a match it starts at the run's seed, and goes up
    /// by one for each pair.
    pub round: u64,
    pub control: Option<TimeControl>,
    /// The value of `--timeout`, in milliseconds.
    pub timeout: Option<u32>,
}

/// What a referee reports. In each pair of values, Black's comes first.
pub struct FinishedGame {
    pub ending: Ending,
    pub moves: Vec<String>,
    pub spent: [Duration; 2],
    pub turns: [u32; 2],
    /// The contents of the game's record file, and the file's extension.
    pub record: (String, &'static str),
}

impl Pairing<'_> {
    /// Returns the player of a side, and that player's seed for this game.
    pub fn entrant(&self, side: Side) -> (&Entrant, u64) {
        let seed = derive_seed(self.seed, (2 * self.a_side.index() + side.index()) as u64);
        (self.entrants[usize::from(side != self.a_side)], seed)
    }

    /// The players' names, Black's first.
    pub fn names(&self) -> [&str; 2] {
        Side::BOTH.map(|side| self.entrant(side).0.name.as_str())
    }
}
