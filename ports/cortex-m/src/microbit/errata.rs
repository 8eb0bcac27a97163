//! The steps of Nordic's start-up code that this firmware needs. docs/boards.md lists the others.

use device::register::Register;

fn register(address: usize) -> Register<u32> {
    // SAFETY: every address below is one of the chip's 32-bit registers.
    unsafe { Register::at(address) }
}

// A soft reset does not switch on the RAM blocks that an earlier program switched off. So this
// sets the two ONRAM bits of RAMON and of RAMONB, before anything uses RAM or the stack.
#[cfg(feature = "microbit")]
core::arch::global_asm!(
    ".section .text.__pre_init, \"ax\"",
    ".global __pre_init",
    ".thumb_func",
    "__pre_init:",
    "movs r1, #3",
    ".irp address, 0x40000524, 0x40000554",
    "ldr r0, =\\address",
    "ldr r2, [r0]",
    "orrs r2, r1",
    "str r2, [r0]",
    ".endr",
    "bx lr",
    ".ltorg",
);

/// Anomaly 26: the first revisions of the nRF51 start with their peripherals switched off.
#[cfg(feature = "microbit")]
pub fn work_around() {
    let part = register(0xf000_0fe0).read() & 0xff;
    let revision = register(0xf000_0fe8).read() >> 4 & 0xf;
    if part == 1 && matches!(revision, 0 | 1 | 3) {
        register(0x4000_0504).write(0xc007_ffdf);
        register(0x4000_6c18).write(0x8000);
    }
}

/// Anomaly 249: later revisions of the nRF52833 lock the debug port at each reset, unless the
/// firmware copies UICR.APPROTECT to APPROTECT.DISABLE.
#[cfg(feature = "microbit-v2")]
pub fn work_around() {
    let (part, revision) = (register(0x1000_0130).read(), register(0x1000_0134).read());
    if part == 0xd && revision != 0 {
        register(0x4000_0558).write(register(0x1000_1208).read());
    }
}
