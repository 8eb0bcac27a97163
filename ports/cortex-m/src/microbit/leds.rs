//! The display: one dot in the middle when ready, and three across it while thinking.
//!
//! An LED is lit when its row is high and its column is low. All three are wired to one row, so
//! the matrix needs no scanning.

use super::pac;

/// As bits of port 0: the row, the middle LED's column, and the outer LEDs' columns.
const PINS: (u32, u32, u32) = if cfg!(feature = "microbit") {
    (1 << 14, 1 << 6, 1 << 5 | 1 << 4)
} else {
    (1 << 15, 1 << 31, 1 << 28 | 1 << 30)
};

#[cfg(feature = "microbit")]
use pac::{GPIO as P0, gpio as p0};
#[cfg(feature = "microbit-v2")]
use pac::{P0, p0};

fn port() -> &'static p0::RegisterBlock {
    // SAFETY: the address is the port's. This module writes only the bits of its own pins.
    unsafe { &*P0::ptr() }
}

pub fn start() {
    let (row, middle, outer) = PINS;
    // SAFETY: each bit is a pin. The middle column is low from reset.
    unsafe {
        port().outset.write(|pins| pins.bits(row | outer));
        port().dirset.write(|pins| pins.bits(row | middle | outer));
    }
}

pub fn show_thinking(is_thinking: bool) {
    // SAFETY: each bit is a pin.
    unsafe {
        if is_thinking {
            port().outclr.write(|pins| pins.bits(PINS.2));
        } else {
            port().outset.write(|pins| pins.bits(PINS.2));
        }
    }
}
