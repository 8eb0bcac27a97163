//! Moves as text.

use super::Move;
use core::{fmt, ops::Deref};

/// Reads and writes a game's moves. With it a game can be typed, spoken over GTP and recorded.
pub trait Notation {
    /// The name of a move, or `None` if these bits are not a move. It cannot depend on the position.
    fn move_text(mv: Move) -> Option<MoveText>
    where
        Self: Sized;

    /// The move of the side to move that has this name, in any letter case. The player checks the
    /// move, so it may be illegal.
    fn parse_move(&self, text: &str) -> Option<Move>;
}

/// A move's name, such as `E5` or `pass`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveText(heapless::String<7, u8>);

impl MoveText {
    /// A name of one to seven printable ASCII characters. It may not hold a space or a `#`, which
    /// would end it in GTP. Any other text gives `None`.
    pub fn new(text: &str) -> Option<MoveText> {
        let is_word = text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'#');
        (is_word && (1..=7).contains(&text.len())).then(|| MoveText::spelt(text.as_bytes()))
    }

    pub(crate) fn spelt(letters: &[u8]) -> MoveText {
        let mut text = MoveText::default();
        letters.iter().for_each(|&letter| text.push(letter));
        text
    }

    pub(crate) fn push(&mut self, letter: u8) {
        self.0.push(char::from(letter & 0x7f)).ok();
    }

    /// The name of a square: an ASCII letter, then a number below 100.
    pub(crate) fn square(letter: char, number: u8) -> MoveText {
        let (tens, mut text) = (((u16::from(number) * 205) >> 11) as u8, MoveText::default());
        for (place, byte) in
            [letter as u8, b'0' + tens, b'0' + number - 10 * tens].iter().enumerate()
        {
            if place != 1 || tens > 0 {
                text.push(*byte);
            }
        }
        text
    }
}

impl Deref for MoveText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}
