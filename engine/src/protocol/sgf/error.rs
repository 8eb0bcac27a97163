use crate::games::go::Rules;
use core::fmt;

/// What is wrong with a file, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Error {
    /// Bytes from the start of the file. For a bad value, to its opening bracket.
    pub offset: u32,
    /// What is wrong there.
    pub problem: Problem,
}

/// What can be wrong with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Problem {
    /// It has no `(;`.
    NoGame,
    /// It ends before its main line does.
    CutShort,
    /// A byte that cannot stand there.
    Syntax,
    /// `GM` is not 1.
    NotGo,
    /// `SZ` is not a square size that this build plays, or it changes.
    Size,
    /// `KM` is not a komi.
    Komi,
    /// `PL` is not a colour.
    Colour,
    /// A value is not a point.
    Point,
    /// The rules or the player's memory refuse the game.
    Refused(crate::game::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem {
            Problem::NoGame => return f.write_str("not an SGF file: it has no \"(;\""),
            Problem::CutShort => f.write_str("the file ends in the middle of the game"),
            Problem::Syntax => f.write_str("expected a property, a value, a node or a parenthesis"),
            Problem::NotGo => f.write_str("the game is not Go"),
            Problem::Size => {
                write!(f, "the board must be one square, from 5 to {}", Rules::MAX_SIZE)
            }
            Problem::Komi => crate::games::go::NotAScore.fmt(f),
            Problem::Colour => f.write_str("expected B or W"),
            Problem::Point => f.write_str("expected a point"),
            Problem::Refused(error @ crate::game::Error::Illegal(_)) => error.fmt(f),
            Problem::Refused(error) => return error.fmt(f),
        }?;
        write!(f, ", at byte {}", self.offset)
    }
}

impl core::error::Error for Error {}
