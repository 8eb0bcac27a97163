//! The serial firmware for a Cortex-M board, which a feature picks.

#![no_std]
#![no_main]

#[cfg_attr(any(feature = "microbit", feature = "microbit-v2"), path = "microbit/mod.rs")]
#[cfg_attr(feature = "mps2", path = "mps2.rs")]
#[cfg_attr(feature = "pico", path = "pico.rs")]
mod board;

#[cfg(feature = "rtt")]
use defmt_rtt as _;
use device::stack::Stack;
use plyweight::Level;

/// The level at the start, and the bytes of stack. All between the statics and those is heap.
const SHARE: (Level, usize) =
    if cfg!(feature = "microbit") { (Level::MICRO, 3296) } else { (Level::POCKET, 16 << 10) };

unsafe extern "C" {
    static mut _stack_start: u32;
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let top = &raw mut _stack_start;
    let bottom = top.wrapping_byte_sub(SHARE.1);
    // SAFETY: the linker puts the stack at the top of RAM, and the heap stops short of it.
    let stack = unsafe { Stack::paint(bottom..top) };
    let heap = cortex_m_rt::heap_start().addr()..bottom.addr();
    // SAFETY: this is the only call, and the heap lies between the statics and the stack.
    unsafe { device::serial::serve(board::start(), heap, stack, SHARE.0) }
}

#[cfg(feature = "rtt")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("panic");
    cortex_m::peripheral::SCB::sys_reset()
}
