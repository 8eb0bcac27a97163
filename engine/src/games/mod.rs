//! One folder a game.

#[cfg(feature = "go")]
pub mod go;
