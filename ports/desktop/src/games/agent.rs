//! What the referee asks of whoever plays a side.

use super::ending::Ending;
use plyweight::{Move, Player, Side, clock::Clock};
use std::fmt;

/// Black's seat, then White's.
pub type Agents<'a> = [Box<dyn Agent + 'a>; 2];

/// Why a seat loses its game without finishing it.
#[derive(Debug)]
pub enum Fault {
    Resigned,
    OutOfTime,
    /// It crashed, hung, or broke the rules or the protocol.
    Forfeit(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fault::Resigned => "it resigned",
            Fault::OutOfTime => "it ran out of time",
            Fault::Forfeit(reason) => reason,
        })
    }
}

impl std::error::Error for Fault {}

pub fn forfeit(reason: impl ToString) -> Fault {
    Fault::Forfeit(reason.to_string())
}

impl Fault {
    pub fn ending(self, loser: Side) -> Ending {
        match self {
            Fault::Resigned => Ending::loss(loser, 'R', format!("{loser} resigned")),
            Fault::OutOfTime => Ending::loss(loser, 'T', format!("{loser} ran out of time")),
            Fault::Forfeit(reason) => {
                Ending::loss(loser, 'F', format!("{loser} forfeits: {reason}"))
            }
        }
    }
}

/// A request for a move.
pub struct Turn<'a> {
    pub referee: &'a Player<'a>,
    /// Black's and White's, if the game is timed.
    pub clocks: Option<[Clock; 2]>,
    /// Whether every stone left standing will count as alive.
    pub cleanup: bool,
}

impl Turn<'_> {
    pub fn side(&self) -> Side {
        self.referee.side_to_move()
    }
}

/// A seat lasts for one game, and is told of it when it is made.
pub trait Agent {
    /// Hears of a move that it did not make.
    fn tell(&mut self, side: Side, mv: Move) -> Result<(), Fault>;

    /// Hears the clocks, before its own starts.
    fn prepare(&mut self, turn: &Turn<'_>) -> Result<(), Fault>;

    /// Makes a move. The referee checks it.
    fn choose(&mut self, turn: &Turn<'_>) -> Result<Move, Fault>;

    /// The stones that it takes to be dead, as words, or `None` if it cannot say.
    fn dead_stones(&mut self) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// Whether its clock runs.
    fn is_timed(&self) -> bool {
        true
    }

    /// Hears the result.
    fn finish(&mut self, _referee: &Player<'_>, _ending: &Ending) {}
}
