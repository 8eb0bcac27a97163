//! Atomic chess, by the rules of Lichess and FICS. A capture destroys the capturer, its victim, and
//! every piece but a pawn on the eight squares around. Destroying the other king wins.
//!
//! ```
//! use plyweight::{Game, Outcome, Side, atomic::Position};
//! let mut position = Position::START;
//! for text in ["Nf3", "a6", "f3e5", "a5", "Nxf7#"] {
//!     let mv = position.parse_move(text).unwrap();
//!     position.check(mv)?;
//!     position.play(mv);
//! }
//! assert_eq!(position.outcome(), Some(Outcome::Win(Side::White)));
//! # Ok::<(), plyweight::Illegal>(())
//! ```

mod attacks;
mod builtin;
mod evaluation;
mod exotherm;
mod fen;
mod legal;
mod notation;
mod position;

pub(crate) use builtin::Atomic;
pub use notation::{move_text, promotion};
pub use position::Position;
