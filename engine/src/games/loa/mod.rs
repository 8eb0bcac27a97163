//! The rules and the evaluation of Lines of Action and LOAPS.

mod board;
mod evaluation;
mod lines;
mod lopsided;
mod position;
mod rules;

pub use position::Position;
pub use rules::Rules;

use super::coordinates;
use crate::game::{Move, MoveText, Side};

/// A move's name, such as `b1-b3`.
pub fn move_text(mv: Move) -> MoveText {
    let (from, to) = coordinates::squares(mv);
    let ([a, b], [c, d]) = (coordinates::name(from), coordinates::name(to));
    MoveText::spelt(&[a, b, b'-', c, d])
}

/// Reads `b1-b3`, `c1xa3` or `b1b3`, in any letter case. The move may be illegal.
pub fn parse_move(text: &str, side: Side) -> Option<Move> {
    coordinates::read_move(text, side).filter(|(_, rest)| rest.is_empty()).map(|(mv, _)| mv)
}
