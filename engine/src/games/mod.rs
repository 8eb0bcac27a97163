//! One folder a game.

mod bits;
pub(crate) mod coordinates;
pub mod go;
pub mod loa;
pub mod othello;
