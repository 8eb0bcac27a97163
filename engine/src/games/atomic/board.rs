//! How atomic chess is drawn and written.

use super::Position;
use crate::{
    game::{Cell, Game, Grid, Move, MoveInfo, MoveText, Notation, Side, Square},
    games::coordinates,
};

impl Grid for Position {
    fn size(&self) -> (u8, u8) {
        (8, 8)
    }

    fn cell(&self, at: Square) -> Cell {
        let (piece, kind) = self.piece(at).unzip();
        Cell { kind, ..Cell::new(piece) }
    }

    fn move_info(&self, mv: Move) -> Option<MoveInfo> {
        Some(MoveInfo { promotion: super::promotion(mv), ..coordinates::move_info(mv, 8)? })
    }

    /// A pawn that reaches the last rank becomes a queen.
    fn move_between(&self, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        let (from, to) = (coordinates::number(from?, 8)?, coordinates::number(to?, 8)?);
        Some(self.completed(coordinates::encode(self.side_to_move(), from, to)))
    }

    fn tally(&self, side: Side) -> u16 {
        self.sides[side.index()].count_ones() as u16
    }

    fn book_state(&self) -> u32 {
        self.rights()
    }
}

impl Notation for Position {
    fn move_text(mv: Move) -> Option<MoveText> {
        Some(super::move_text(mv))
    }

    fn parse_move(&self, text: &str) -> Option<Move> {
        Position::parse_move(self, text)
    }
}
