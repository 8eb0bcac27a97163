//! Positions that are written as a letter for each square.

use core::fmt;

/// Why a position's text was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BadPosition {
    pub(crate) expected: &'static str,
    /// The offset of the first invalid byte.
    pub offset: usize,
}

impl fmt::Display for BadPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, at byte {}", self.expected, self.offset)
    }
}

impl core::error::Error for BadPosition {}

/// Reads `count` squares and then the side to move, in any letter case and with any spacing. It
/// tells `put` each piece's square and whether it is White's. Returns whether White is to move.
/// Whatever follows a semicolon is ignored.
pub(crate) fn read(
    text: &str,
    count: u32,
    mut put: impl FnMut(u32, bool),
) -> Result<bool, BadPosition> {
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '/' | '\u{feff}');
    let mut letters = text.char_indices().filter(|&(_, letter)| !is_gap(letter));
    let mut next = || {
        letters.next().map_or((text.len(), ' '), |(at, letter)| (at, letter.to_ascii_lowercase()))
    };
    for square in 0..count {
        match next() {
            (_, 'x' | '*') => put(square, false),
            (_, 'o') => put(square, true),
            (_, '-' | '.') => {}
            (offset, _) => {
                return Err(BadPosition { expected: "X, O, - or . for each square", offset });
            }
        }
    }
    let white = match next() {
        (_, 'x' | '*' | 'b') => false,
        (_, 'o' | 'w') => true,
        (offset, _) => return Err(BadPosition { expected: "X or O for the side to move", offset }),
    };
    match next() {
        (_, ';' | ' ') => Ok(white),
        (offset, _) => Err(BadPosition { expected: "a semicolon or the end", offset }),
    }
}
