//! How Othello is drawn and written.

use super::Position;
use crate::game::{Cell, Game, Grid, Move, MoveInfo, MoveText, Notation, Side, Square};

impl Grid for Position {
    fn size(&self) -> (u8, u8) {
        (8, 8)
    }

    fn cell(&self, at: Square) -> Cell {
        Cell::new(self.disc(at))
    }

    fn move_info(&self, mv: Move) -> Option<MoveInfo> {
        super::placement(mv).map(|(side, square)| MoveInfo::new(side, None, Some(square)))
    }

    fn move_between(&self, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        super::place(self.side_to_move(), to.filter(|_| from.is_none())?)
    }

    /// Row 1 is at the top.
    fn square_text(&self, at: Square) -> Option<MoveText> {
        super::move_text(super::place(Side::Black, at)?)
    }

    fn tally(&self, side: Side) -> u16 {
        self.count(side).into()
    }

    fn lead(&self) -> Option<i16> {
        Some(2 * (i16::from(self.count(Side::Black)) - i16::from(self.count(Side::White))))
    }
}

impl Notation for Position {
    fn move_text(mv: Move) -> Option<MoveText> {
        super::move_text(mv)
    }

    fn parse_move(&self, text: &str) -> Option<Move> {
        let &[letter, digit] = text.as_bytes() else { return None };
        let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
        super::place(self.side_to_move(), Square { column, row: digit.wrapping_sub(b'1') })
    }
}
