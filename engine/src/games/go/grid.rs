//! How Go is drawn and written.

use super::{Action, Point, View, storage::side_of};
use crate::game::{Cell, Grid, Move, MoveInfo, MoveText, Notation, Side, Square};

impl View<'_> {
    /// Converts a square, whose rows count from the top, to a point, whose rows count from the
    /// bottom.
    fn point_at(&self, square: Square) -> Option<Point> {
        Point::new(square.column, self.rules().size().checked_sub(square.row)?.checked_sub(1)?)
    }

    /// The move of the side to move at `point`, or its pass for `None`.
    fn move_at(&self, point: Option<Point>) -> Move {
        let side = side_of(self.state.mover);
        point.map_or(Action::Pass(side), |point| Action::Play(side, point)).into()
    }
}

fn point_text(point: Point) -> MoveText {
    MoveText::square(point.letter(), point.row() + 1)
}

impl Grid for View<'_> {
    fn size(&self) -> (u8, u8) {
        (self.rules().size(), self.rules().size())
    }

    fn cell(&self, at: Square) -> Cell {
        self.point_at(at).map_or(Cell::default(), |point| Cell {
            owner: self.lead().and(self.owner(point)),
            ..Cell::new(self.stone(point))
        })
    }

    fn move_info(&self, mv: Move) -> Option<MoveInfo> {
        match mv.try_into().ok()? {
            Action::Play(side, point) => {
                let row = self.rules().size().checked_sub(point.row() + 1)?;
                Some(MoveInfo::new(side, None, Some(Square { column: point.column(), row })))
            }
            Action::Pass(side) => Some(MoveInfo::new(side, None, None)),
            _ => None,
        }
    }

    fn move_between(&self, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        match (from, to) {
            (Some(_), _) => None,
            (None, Some(square)) => Some(self.move_at(Some(self.point_at(square)?))),
            (None, None) => Some(self.move_at(None)),
        }
    }

    fn square_text(&self, at: Square) -> Option<MoveText> {
        self.point_at(at).map(point_text)
    }

    /// The stones that a side has captured.
    fn tally(&self, side: Side) -> u16 {
        self.captures(side)
    }

    /// Go has a lead only after a search for the score.
    fn lead(&self) -> Option<i16> {
        Some(self.score().filter(|_| self.is_counted)?.halves())
    }

    fn book_state(&self) -> u32 {
        u32::from(self.rules().komi().halves() as u16) << 1 | u32::from(self.state.passes > 0)
    }
}

impl Notation for View<'_> {
    fn move_text(mv: Move) -> Option<MoveText> {
        match mv.try_into().ok()? {
            Action::Play(_, point) => Some(point_text(point)),
            Action::Pass(_) => Some(MoveText::spelt(b"pass")),
            _ => None,
        }
    }

    fn parse_move(&self, text: &str) -> Option<Move> {
        let point = if text.eq_ignore_ascii_case("pass") { None } else { Some(text.parse().ok()?) };
        Some(self.move_at(point))
    }
}
