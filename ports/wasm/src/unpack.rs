//! Puts the cart's data in place. It is packed downwards from the top of the page, after its length.

use crate::{
    coder::{Coder, End},
    runtime::{read, write},
};

/// Where the linker starts the data: just above the stack.
const DATA: usize = 14752;
const LENGTH: usize = (1 << 16) - 2;

struct Packed {
    code: u32,
    at: usize,
}

impl End for Packed {
    fn bit(&mut self, _: u32, middle: u32) -> bool {
        self.code <= middle
    }

    fn shift(&mut self, _: u8) {
        self.at -= 1;
        self.code = self.code << 8 | u32::from(read::<u8>(self.at));
    }
}

/// Nothing that reads a static or a constant table may run before it.
#[inline(never)]
pub fn unpack() {
    let (mut packed, mut coder) = (Packed { code: 0, at: LENGTH }, Coder::start());
    (0..4).for_each(|_| packed.shift(0));
    for address in DATA..DATA + usize::from(read::<u16>(LENGTH)) {
        write(address, coder.byte(&mut packed));
    }
}
