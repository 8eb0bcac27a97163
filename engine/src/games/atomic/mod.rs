//! The rules and the evaluation of atomic chess.

mod attacks;
mod board;
mod evaluation;
mod exotherm;
mod fen;
mod legal;
mod notation;
mod position;

pub use notation::{move_text, promotion};
pub use position::Position;
