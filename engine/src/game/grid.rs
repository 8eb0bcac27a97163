//! How any built-in game looks, so that a port draws and takes moves without knowing its rules.

use crate::game::Side;
use core::{fmt, ops::Deref};

/// A place on a board, counted from 0 at the top left, as it is drawn. In Go it is a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Square {
    /// From the left edge.
    pub column: u8,
    /// From the top edge.
    pub row: u8,
}

impl Square {
    /// Every square of a board, row by row.
    pub fn all(size: u8) -> impl Iterator<Item = Square> {
        (0..size).flat_map(move |row| (0..size).map(move |column| Square { column, row }))
    }
}

/// A chess piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Piece {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Piece {
    /// Its letter in FEN, which is a capital for White.
    pub fn symbol(self, side: Side) -> char {
        (self.letter() + if side == Side::White { 0 } else { b'a' - b'A' }).into()
    }

    pub(crate) fn letter(self) -> u8 {
        b"PNBRQK"[self as usize]
    }

    pub(crate) fn lettered(letter: u8) -> Option<Piece> {
        use Piece::*;
        [Pawn, Knight, Bishop, Rook, Queen, King]
            .into_iter()
            .find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }
}

/// What there is on a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Cell {
    /// Whose piece stands there.
    pub piece: Option<Side>,
    /// Which piece that is, in chess.
    pub kind: Option<Piece>,
    /// Who gets the square in Go's count, once a thought about the score has finished. A stone
    /// on the other side's square is dead.
    pub owner: Option<Side>,
    /// The points for landing there, in LOAPS.
    pub bonus: u8,
}

/// A move as a hand makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct MoveInfo {
    /// Who moves.
    pub side: Side,
    /// Where the piece was, unless it is a new one.
    pub from: Option<Square>,
    /// Where the piece is put, or `None` for a pass.
    pub to: Option<Square>,
    /// What a pawn becomes.
    pub promotion: Option<Piece>,
}

/// A move's name, such as `E5` or `pass`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveText(heapless::String<7, u8>);

impl MoveText {
    pub(crate) fn spelt(letters: &[u8]) -> MoveText {
        let mut text = MoveText::default();
        letters.iter().for_each(|&letter| text.push(letter));
        text
    }

    pub(crate) fn push(&mut self, letter: u8) {
        self.0.push(char::from(letter & 0x7f)).ok();
    }

    /// An ASCII letter, and a number below 100.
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
