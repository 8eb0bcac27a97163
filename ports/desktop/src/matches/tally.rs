//! The running totals of a match. Games are not kept, so that a million of them fit in memory.

use super::store::StoredGame;
use serde::Serialize;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A game that was lost on time or by a fault.
#[derive(Serialize)]
pub struct Forfeit {
    pub game: u32,
    /// `A`, `B` or `both`.
    pub by: &'static str,
    pub reason: String,
}

/// The part of one game that a tally needs.
pub struct Summary {
    pub a_score: f64,
    moves_hash: u64,
    seconds: [f64; 2],
    turns: [u32; 2],
    forfeit_reason: Option<String>,
}

impl From<StoredGame> for Summary {
    fn from(game: StoredGame) -> Summary {
        let mut hasher = DefaultHasher::new();
        game.moves.hash(&mut hasher);
        Summary {
            a_score: game.a_score,
            moves_hash: hasher.finish(),
            seconds: game.seconds,
            turns: game.turns,
            forfeit_reason: game.is_forfeit().then_some(game.reason),
        }
    }
}

/// Results are from player A's side. In each pair of values, A's comes first.
#[derive(Default)]
pub struct Tally {
    pub wins: usize,
    pub losses: usize,
    pub draws: usize,
    pub turns: [u64; 2],
    /// Whole numbers, so that their sum does not depend on the order of the games.
    microseconds: [f64; 2],
    moves_hashes: Vec<u64>,
    forfeits: Vec<Forfeit>,
}

impl Tally {
    pub fn add(&mut self, number: u32, game: Summary) {
        let (count, loser) = match game.a_score {
            1.0 => (&mut self.wins, "B"),
            0.0 => (&mut self.losses, "A"),
            _ => (&mut self.draws, "both"),
        };
        *count += 1;
        for player in 0..2 {
            self.turns[player] += u64::from(game.turns[player]);
            self.microseconds[player] += (game.seconds[player] * 1e6).round();
        }
        self.moves_hashes.push(game.moves_hash);
        let forfeit = game.forfeit_reason.map(|reason| Forfeit { game: number, by: loser, reason });
        self.forfeits.extend(forfeit);
    }

    pub fn games(&self) -> usize {
        self.wins + self.losses + self.draws
    }

    pub fn seconds(&self) -> [f64; 2] {
        self.microseconds.map(|total| total / 1e6)
    }

    /// The number of different move sequences.
    pub fn distinct_games(&mut self) -> usize {
        self.moves_hashes.sort_unstable();
        self.moves_hashes.dedup();
        self.moves_hashes.len()
    }

    /// The forfeits, in the order of their games.
    pub fn into_forfeits(mut self) -> Vec<Forfeit> {
        self.forfeits.sort_unstable_by_key(|forfeit| forfeit.game);
        self.forfeits
    }
}
