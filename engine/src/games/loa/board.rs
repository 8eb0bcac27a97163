//! How Lines of Action and LOAPS are drawn and written.

use super::Position;
use crate::{
    game::{Cell, Game, Grid, Move, MoveInfo, MoveText, Notation, Side, Square},
    games::coordinates,
};

impl Grid for Position {
    fn size(&self) -> (u8, u8) {
        (self.rules().size(), self.rules().size())
    }

    fn cell(&self, at: Square) -> Cell {
        let bonus = coordinates::number(at, self.rules().size()).map_or(0, |at| self.bonus(at));
        Cell { bonus, ..Cell::new(self.piece(at)) }
    }

    fn move_info(&self, mv: Move) -> Option<MoveInfo> {
        coordinates::move_info(mv, self.rules().size())
    }

    fn move_between(&self, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        let number = |square| coordinates::number(square, self.rules().size());
        Some(coordinates::encode(self.side_to_move(), number(from?)?, number(to?)?))
    }

    /// A side's points in LOAPS, and otherwise its pieces.
    fn tally(&self, side: Side) -> u16 {
        let pieces = self.pieces(side).count_ones() as u16;
        if self.rules().has_points() { self.points(side) } else { pieces }
    }

    fn lead(&self) -> Option<i16> {
        self.rules().has_points().then(|| 2 * self.points_ahead(Side::Black) as i16)
    }

    fn book_state(&self) -> u32 {
        let rules = bytemuck::cast::<_, u8>(self.rules());
        u32::from(self.lead().unwrap_or(0) as u16) << 8 | u32::from(rules)
    }
}

impl Notation for Position {
    fn move_text(mv: Move) -> Option<MoveText> {
        Some(super::move_text(mv))
    }

    fn parse_move(&self, text: &str) -> Option<Move> {
        super::parse_move(text, self.side_to_move())
    }
}
