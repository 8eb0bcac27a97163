//! One folder a game.

mod bits;
pub mod go;
pub mod othello;
