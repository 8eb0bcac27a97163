//! Calls to the emulator, or to a debugger. With neither attached they fault.

use core::arch::asm;

const WRITE_BYTE: u32 = 0x03;
const EXIT_WITH_STATUS: u32 = 0x20;
const APPLICATION_EXIT: u32 = 0x2_0026;

fn call<T>(operation: u32, argument: &T) {
    // SAFETY: the host only reads `argument`, and writes r0. A trap from supervisor mode may
    // overwrite lr, which is declared.
    unsafe {
        #[cfg(not(classic_arm))]
        asm!("bkpt 0xab", inout("r0") operation => _, in("r1") argument, options(nostack, readonly));
        #[cfg(classic_arm)]
        asm!("svc 0x123456", inout("r0") operation => _, in("r1") argument, out("lr") _, options(nostack, readonly));
    }
}

/// Writes to the host's console, which is not the serial line.
pub fn write(bytes: &[u8]) {
    bytes.iter().for_each(|byte| call(WRITE_BYTE, byte));
}

/// Ends the emulator.
pub fn exit(status: u32) -> ! {
    loop {
        call(EXIT_WITH_STATUS, &[APPLICATION_EXIT, status]);
    }
}
