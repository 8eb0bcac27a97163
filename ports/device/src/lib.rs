//! What the bare-metal ports share. A port adds start-up code, a serial line and a timer.

#![no_std]

#[cfg(feature = "gtp")]
pub mod gtp;
#[cfg(feature = "gtp")]
mod logger;
pub mod semihosting;
pub mod stack;
