//! Claude Soucie's Lines of Action, and LOAPS, which is played on 7x7 for points. Black is `x`,
//! and moves first. docs/loa.md has the rules.
//!
//! ```
//! use plyweight::{Game, Side, loa::{self, Position, Rules}};
//! let mut position = Position::new(Rules::LOAPS);
//! let mv = loa::parse_move("c1xa3", Side::Black).unwrap();
//! position.check(mv)?;
//! position.play(mv);
//! assert_eq!(position.points(Side::Black), 1);
//! # Ok::<(), plyweight::Illegal>(())
//! ```

mod builtin;
mod evaluation;
mod lines;
mod lopsided;
mod position;
mod rules;

pub(crate) use builtin::Loa;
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
