//! The interface between the referee and whoever plays one side of a board game.

use super::ending::Ending;
use plyweight::{Move, Player, Side, clock::Clock};
use std::fmt;

/// Black's agent, then White's.
pub type Agents<'a> = [Box<dyn Agent + 'a>; 2];

/// Why an agent loses a game before the rules end it.
#[derive(Debug)]
pub enum Fault {
    Resigned,
    OutOfTime,
    /// The agent crashed, hung, or broke the rules or the protocol.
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
    /// Black's clock and White's, if the game is timed.
    pub clocks: Option<[Clock; 2]>,
    /// In Go, whether every stone left on the board will count as alive.
    pub cleanup: bool,
}

impl Turn<'_> {
    pub fn side(&self) -> Side {
        self.referee.side_to_move()
    }
}

/// Plays one side of one game. It is given the game's settings when it is created.
pub trait Agent {
    /// Tells the agent of a move that it did not choose.
    fn tell(&mut self, side: Side, mv: Move) -> Result<(), Fault>;

    /// Tells the agent that its turn has come. Its clock is not running yet.
    fn prepare(&mut self, turn: &Turn<'_>) -> Result<(), Fault>;

    /// Asks the agent for a move, while its clock runs. The referee checks the move.
    fn choose(&mut self, turn: &Turn<'_>) -> Result<Move, Fault>;

    /// In Go, the stones that the agent considers dead, separated by spaces. `None` if it cannot
    /// say.
    fn dead_stones(&mut self) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// Whether the agent can lose on time.
    fn is_timed(&self) -> bool {
        true
    }

    /// Tells the agent the result.
    fn finish(&mut self, _referee: &Player<'_>, _ending: &Ending) {}
}
