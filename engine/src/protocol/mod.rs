//! Protocols and file formats: bytes in and bytes out, with no I/O.

pub mod gtp;
pub mod host;
mod line;
pub(crate) mod planet_wars;
pub mod sgf;
pub mod uci;
