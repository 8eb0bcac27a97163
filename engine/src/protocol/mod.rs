//! Protocols and file formats: bytes in and bytes out, with no I/O.

pub mod gtp;
pub mod sgf;
pub mod uci;
