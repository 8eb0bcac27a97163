//! The result of a game.

use plyweight::{Outcome, Side};

/// How a game ended.
pub struct Ending {
    pub outcome: Outcome,
    /// The result in SGF's notation, such as `B+2.5`.
    pub result: String,
    pub reason: String,
}

impl Ending {
    /// A loss by resignation (`R`), on time (`T`) or by forfeit (`F`).
    pub fn loss(loser: Side, letter: char, reason: String) -> Ending {
        let result = format!("{}+{letter}", ["W", "B"][loser.index()]);
        Ending { outcome: Outcome::Win(!loser), result, reason }
    }
}
