//! Runs what was built, in QEMU and in wasmi.

pub mod emulator;
pub mod gtp;
pub mod planets;
pub mod wasm4;
