//! The calls that belong to one game. The crate's root exports each file in that game's module.

pub mod atomic;
pub mod go;
pub mod loa;
pub mod planet_wars;
