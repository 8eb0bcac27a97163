use core::{fmt, ops::Not};

/// One of the two players.
///
/// ```
/// use plyweight::Side;
/// assert_eq!(!Side::Black, Side::White);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// Moves first in Go.
    Black,
    /// Moves second in Go, and receives extra points (komi) for it.
    White,
}

impl Side {
    /// Both sides: Black, then White.
    pub const BOTH: [Side; 2] = [Side::Black, Side::White];

    /// 0 for Black and 1 for White.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `black` or `white`.
    pub const fn name(self) -> &'static str {
        ["black", "white"][self.index()]
    }

    /// Converts a margin in Black's favour to one in this side's favour, or the reverse.
    pub const fn signed(self, margin: i32) -> i32 {
        match self {
            Side::Black => margin,
            Side::White => -margin,
        }
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::Black => Side::White,
            Side::White => Side::Black,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
