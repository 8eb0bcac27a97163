//! The kinds of player that can take a side in a game.

pub mod built_in;
pub mod gtp;
pub mod human;
pub mod planet_wars;
mod replies;
pub mod uci;
