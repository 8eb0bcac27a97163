//! One folder a game.

pub mod atomic;
mod bits;
pub(crate) mod coordinates;
pub mod go;
pub mod loa;
pub mod othello;
pub(crate) mod planet_wars;
