//! One module a command.

pub mod analyze;
pub mod bench;
pub mod book;
pub mod gtp;
pub mod matches;
pub mod merge;
pub mod perft;
pub mod planet_wars;
pub mod play;
pub mod solve;
pub mod tournament;
pub mod uci;
