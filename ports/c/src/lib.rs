//! The C interface. `include/plyweight.h` is generated from this crate, and takes the first line
//! of each comment.
//!
//! # Safety
//! Every function takes null and misaligned pointers, and answers with an error. Any other pointer
//! must be good for the stated length, a player must come from `pw_init` and a bot from `pw_bot_init`,
//! and only one call may
//! use either at a time. That is all that each `unsafe` block here relies on.

#![no_std]
#![allow(clippy::missing_safety_doc, reason = "the crate's one contract is above")]

// In the order of the header.
pub mod codes;

mod handle;

mod game;
mod pointers;
mod thought;

mod bot;

/// No input leads here. A bug stops at an instruction that a debugger or a fault handler catches.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    #[cfg(target_arch = "wasm32")]
    core::arch::wasm32::unreachable();
    #[cfg(not(target_arch = "wasm32"))]
    {
        unsafe extern "C" {
            safe fn abort() -> !;
        }
        // On a small core, `abort` would pull in signals and system calls.
        #[cfg(target_arch = "arm")]
        // SAFETY: it only traps.
        unsafe {
            core::arch::asm!("udf #0")
        };
        #[cfg(target_arch = "riscv32")]
        // SAFETY: it only traps.
        unsafe {
            core::arch::asm!("unimp")
        };
        if cfg!(not(target_os = "none")) {
            abort()
        }
        loop {
            core::hint::spin_loop();
        }
    }
}
