//! Squares and moves of the games that number their ranks from the bottom, as chess does.
//!
//! Square 0 is a1, and 8 is a2. A move has the square that it goes to in bits 0 to 5, the one that
//! it comes from in bits 6 to 11, and in bit 12 whether it is White's.

use crate::game::{Move, MoveInfo, Side, Square};

#[inline(always)]
pub fn encode(side: Side, from: u32, to: u32) -> Move {
    Move((side as u16) << 12 | (from << 6 | to) as u16)
}

/// A move's source and destination squares.
#[inline(always)]
pub fn squares(Move(bits): Move) -> (u32, u32) {
    (u32::from(bits >> 6 & 63), u32::from(bits & 63))
}

pub fn side(mv: Move) -> Side {
    Side::BOTH[usize::from(mv.0 >> 12 & 1)]
}

pub fn number(Square { column, row }: Square, size: u8) -> Option<u32> {
    (column < size && row < size).then(|| u32::from(8 * (size - 1 - row) + column))
}

pub fn move_info(mv: Move, size: u8) -> Option<MoveInfo> {
    let square = |number: u32| {
        let square =
            Square { column: number as u8 % 8, row: (size - 1).checked_sub(number as u8 / 8)? };
        (square.column < size).then_some(square)
    };
    let (from, to) = squares(mv);
    Some(MoveInfo::new(side(mv), Some(square(from)?), Some(square(to)?)))
}

pub fn name(square: u32) -> [u8; 2] {
    [b'a' + square as u8 % 8, b'1' + square as u8 / 8]
}

/// Parses a square's name, and returns the square and the rest of the text.
pub fn read_square(text: &[u8]) -> Option<(u32, &[u8])> {
    let (&[letter, digit], rest) = text.split_first_chunk()?;
    let (file, rank) = (letter.to_ascii_lowercase().wrapping_sub(b'a'), digit.wrapping_sub(b'1'));
    (file < 8 && rank < 8).then(|| (u32::from(8 * rank + file), rest))
}

/// Reads two squares, with or without a `-`, an `x` or a space between.
pub fn read_move(text: &str, side: Side) -> Option<(Move, &[u8])> {
    let (from, rest) = read_square(text.as_bytes())?;
    let ([b'-' | b'x' | b'X' | b' ', rest @ ..] | rest) = rest;
    read_square(rest).map(|(to, rest)| (encode(side, from, to), rest))
}
