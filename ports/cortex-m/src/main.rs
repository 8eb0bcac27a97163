//! The serial firmware, with the built-in games.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: this is the only call, and the program has used no RAM or peripheral of its own.
    unsafe { boards::run(plyweight::Games::BUILT_IN) }
}
