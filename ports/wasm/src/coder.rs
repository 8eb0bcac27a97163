//! An adaptive binary range coder, in the carryless form that Matt Mahoney describes.
//!
//! Go's code and weights come to more than a cart may hold, so `cargo xtask` packs a cart's data
//! with this, and the cart unpacks it when it starts. So it must itself need no data.

/// Chances are in 4096ths, and move a 32nd of the way at each bit.
const PRECISION: u32 = 12;
const RATE: u32 = 5;

/// The end of the coder that knows the bits, or that knows the packed bytes.
pub trait End {
    /// Whether this bit of the byte is set, which is when the code is at most `middle`.
    fn bit(&mut self, place: u32, middle: u32) -> bool;

    /// The code's next byte is known.
    fn shift(&mut self, byte: u8);
}

pub struct Coder {
    pub low: u32,
    high: u32,
    /// How far the chance of a 1 is from a half, after each start of a byte.
    leans: [i16; 256],
}

impl Coder {
    pub fn start() -> Coder {
        Coder { low: 0, high: u32::MAX, leans: [0; _] }
    }

    pub fn byte(&mut self, end: &mut impl End) -> u8 {
        let (mut known, half) = (1usize, 1 << (PRECISION - 1));
        for place in (0..8).rev() {
            let lean = &mut self.leans[known % 256];
            let middle = self.low + ((self.high - self.low) >> PRECISION) * (half + *lean) as u32;
            let bit = end.bit(place, middle);
            if bit {
                (self.high, *lean) = (middle, *lean + ((half - *lean) >> RATE));
            } else {
                (self.low, *lean) = (middle + 1, *lean - ((half + *lean) >> RATE));
            }
            known = 2 * known + usize::from(bit);
            while (self.low ^ self.high) >> 24 == 0 {
                end.shift((self.low >> 24) as u8);
                (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            }
        }
        known as u8
    }
}
