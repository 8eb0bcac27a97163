//! Sends `defmt` frames to the emulator's console, and reports panics.

use crate::semihosting;
use core::cell::RefCell;
use critical_section::Mutex;

static ENCODER: Mutex<RefCell<defmt::Encoder>> = Mutex::new(RefCell::new(defmt::Encoder::new()));

fn encode(action: impl FnOnce(&mut defmt::Encoder)) {
    critical_section::with(|section| action(&mut ENCODER.borrow_ref_mut(section)));
}

#[defmt::global_logger]
struct Logger;

// SAFETY: there is one core and no interrupt handler logs, so frames never interleave.
unsafe impl defmt::Logger for Logger {
    fn acquire() {
        encode(|encoder| encoder.start_frame(semihosting::write));
    }

    unsafe fn write(bytes: &[u8]) {
        encode(|encoder| encoder.write(bytes, semihosting::write));
    }

    unsafe fn flush() {}

    unsafe fn release() {
        encode(|encoder| encoder.end_frame(semihosting::write));
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    if let Some(place) = info.location() {
        defmt::error!("panic at {=str}:{=u32}", place.file(), place.line());
    }
    semihosting::exit(101)
}
