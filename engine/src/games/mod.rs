//! The rules and evaluations of the built-in games, a folder for each. They know no search.

pub mod atomic;
mod bits;
mod coordinates;
pub mod go;
pub mod loa;
pub mod othello;
pub mod planet_wars;
mod position_text;
mod weights;

pub use position_text::BadPosition;
