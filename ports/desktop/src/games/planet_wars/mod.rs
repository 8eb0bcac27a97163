//! Planet Wars: maps, the history of a game, and two ways to draw it.

pub mod bot;
pub mod game;
pub mod maps;
pub mod picture;
pub mod replay;
