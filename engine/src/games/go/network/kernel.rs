//! The 3x3 convolution, which is nearly all of the network's work.
//!
//! Two things make it cheap on a core with no vector unit. First, three activations in four are
//! zero, so only the non-zero inputs are added to the outputs that they affect. Second, one 32-bit
//! multiplication computes two outputs, one in each half. Partial sums may wrap, and only the final
//! sums must fit 16 bits. Every machine runs the same arithmetic, so even an overflow gives the
//! same result everywhere.

use super::weights::{CHANNELS, Kernel, Quad, WEIGHT_SCALE};
use bytemuck::{Pod, Zeroable};

/// Whether a point's eight sums would spill from the registers, as they do on every 32-bit Arm.
const FEW_REGISTERS: bool = cfg!(target_arch = "arm");

/// The lower byte of each half of a word.
const LANES: u32 = 0x00ff_00ff;

/// A point's sums so far.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sums {
    /// The sums of the products with whole quads.
    whole: [u32; 4],
    /// The sums of the products with the quads' odd bytes. Subtracting these from `whole` gives the
    /// even bytes' sums, which saves masking them.
    odd: [u32; 4],
    /// The sum of the input activations. It cancels the 128 that is added to every stored weight.
    inputs: u32,
}

/// A row of outputs, padded by one at each end, and the index of the kernel row that feeds it.
pub type Target<'a> = (&'a mut [Sums], usize);

/// Adds a row of inputs, clipped to the range of a byte, to the rows of outputs that it reaches.
#[inline(never)]
pub fn spread<T: Copy + Into<i32>>(
    inputs: &[[T; CHANNELS]],
    kernel: &Kernel,
    targets: &mut [Target<'_>],
) {
    for (column, point) in inputs.iter().enumerate() {
        let (mut active, mut count, mut total) = ([[0; 2]; CHANNELS], 0, 0);
        for (channel, &value) in point.iter().enumerate() {
            let value: i32 = value.into();
            if value > 0 {
                let value = value.min(255) as u8;
                active[count % CHANNELS] = [channel as u8, value];
                (count, total) = (count + 1, total + u32::from(value));
            }
        }
        for (outputs, row) in targets.iter_mut() {
            let Some(reached) = outputs[column..].first_chunk_mut() else { return };
            if FEW_REGISTERS {
                for &[channel, value] in &active[..count] {
                    let weights = &kernel[*row][usize::from(channel) % CHANNELS];
                    accumulate(reached, weights, value.into());
                }
            } else if count > 0 {
                gather(reached, &kernel[*row], &active[..count]);
            }
            reached.iter_mut().for_each(|sums| sums.inputs += total);
        }
    }
}

/// Adds all of a point's active inputs, with each output's sums held in registers meanwhile.
#[inline(never)]
fn gather(reached: &mut [Sums; 3], weights: &[[[Quad; 4]; 3]; CHANNELS], active: &[[u8; 2]]) {
    for (point, sums) in reached.iter_mut().enumerate() {
        let (mut whole, mut odd) = (sums.whole, sums.odd);
        for &[channel, value] in active {
            let (quads, value) =
                (&weights[usize::from(channel) % CHANNELS][point], u32::from(value));
            macro_rules! unrolled {
                ($($at:literal)*) => {$(
                    odd[$at] = odd[$at].wrapping_add((quads[$at] >> 8 & LANES) * value);
                    whole[$at] = whole[$at].wrapping_add(quads[$at].wrapping_mul(value));
                )*};
            }
            unrolled!(0 1 2 3);
        }
        (sums.whole, sums.odd) = (whole, odd);
    }
}

/// Adds one input. Out of line, and with no loop, it fits a Cortex-M0's few registers.
#[inline(never)]
fn accumulate(reached: &mut [Sums; 3], weights: &[[Quad; 4]; 3], value: u32) {
    macro_rules! unrolled {
        ($($point:literal)*) => { $(unrolled!($point: 0 1 2 3);)* };
        ($point:literal: $($at:literal)*) => {$(
            let (quad, sums) = (weights[$point][$at], &mut reached[$point]);
            sums.odd[$at] = sums.odd[$at].wrapping_add((quad >> 8 & LANES) * value);
            sums.whole[$at] = sums.whole[$at].wrapping_add(quad.wrapping_mul(value));
        )*};
    }
    unrolled!(0 1 2);
}

impl Sums {
    /// Writes the finished sums, plus `biases`, as activations.
    #[inline(never)]
    pub fn unpack(&self, biases: &[i32; CHANNELS], outputs: &mut [i16; CHANNELS]) {
        let offset = self.inputs.wrapping_mul(128 * 0x0001_0001);
        for quad in 0..CHANNELS / 4 {
            let mut write = |channel: usize, halves: u32| {
                let halves = halves.wrapping_sub(offset);
                let (low, high) = (halves as i16, halves.wrapping_add(0x8000) as i32 >> 16);
                outputs[channel] = descale(i32::from(low) + biases[channel]) as i16;
                outputs[channel + 2] = descale(high + biases[channel + 2]) as i16;
            };
            write(4 * quad, self.whole[quad].wrapping_sub(self.odd[quad] << 8));
            write(4 * quad + 1, self.odd[quad]);
        }
    }
}

/// From the scale of a sum to that of an activation, rounding down.
#[inline(always)]
pub fn descale(sum: i32) -> i32 {
    sum >> WEIGHT_SCALE.ilog2()
}
