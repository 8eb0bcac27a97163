//! The 3x3 convolution, which is nearly all of the network's work.
//!
//! Two things make it cheap on a core with no vector unit. Most activations are zero, and only the
//! others are visited. And one 32-bit multiplication serves two outputs, in its two halves; the
//! sums wrap on the way, and only the final ones need fit 16 bits. Every machine runs this same
//! arithmetic, so even a sum that does not fit comes out the same everywhere.

use super::weights::{CHANNELS, Quad};
use bytemuck::{Pod, Zeroable};

/// The lower byte of each half of a word.
const LANES: u32 = 0x00ff_00ff;

/// An activation that is not zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// Its column times `CHANNELS`, plus its channel, wrapping.
    key: u8,
    value: u8,
}

/// The number and the wrapping sum of a row's entries before some column.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Mark {
    count: u16,
    sum: u16,
}

/// One row of a layer's input, without its zeros.
pub struct Row<'a> {
    pub entries: &'a mut [Entry],
    /// One for each column from -1 to the board's size plus 1.
    pub marks: &'a mut [Mark],
}

impl Row<'_> {
    /// Lists the positive values of `points`, capped at 255. With no points the row is empty.
    #[inline(never)]
    pub fn fill<T: Copy + Into<i32>>(&mut self, points: &[[T; CHANNELS]]) {
        let (mut count, mut sum, mut key) = (0, 0u32, 0u32);
        self.marks[..2].fill(Mark::default());
        let mut points = points.iter();
        for mark in &mut self.marks[2..] {
            for &value in points.next().map_or(&[][..], |point| point) {
                let value: i32 = value.into();
                if value > 0 {
                    let value = value.min(255) as u32;
                    self.entries[count] = Entry { key: key as u8, value: value as u8 };
                    count += 1;
                    sum += value;
                }
                key += 1;
            }
            *mark = Mark { count: count as u16, sum: sum as u16 };
        }
    }
}

/// The sums of the point in `column` of the middle row. `kernel` starts at the layer's weights.
#[inline(always)]
pub fn convolve(rows: &[Row<'_>; 3], kernel: &[[Quad; 4]], column: usize) -> [i16; CHANNELS] {
    let (mut packed, mut sum) = ([0u32; CHANNELS / 2], 0u16);
    let first_key = column.wrapping_sub(1).wrapping_mul(CHANNELS);
    for (index, row) in rows.iter().enumerate() {
        let (from, to) = (row.marks[column], row.marks[column + 3]);
        sum += to.sum.wrapping_sub(from.sum);
        if let Some(weights) = kernel[index * 3 * CHANNELS..].first_chunk() {
            accumulate(
                &mut packed,
                &row.entries[from.count.into()..to.count.into()],
                weights,
                first_key,
            );
        }
    }
    // Takes out the 128 that every weight carries.
    let offset = u32::from(sum).wrapping_mul(128 * 0x0001_0001);
    let mut sums = [0; CHANNELS];
    for (four, pair) in sums.as_chunks_mut::<4>().0.iter_mut().zip(packed.as_chunks::<2>().0) {
        let [even, odd] = [pair[0].wrapping_sub(offset), pair[1].wrapping_sub(offset)];
        let high = |word: u32| (word.wrapping_add(0x8000) >> 16) as i16;
        *four = [even as i16, odd as i16, high(even), high(odd)];
    }
    sums
}

#[inline(always)]
fn accumulate(
    packed: &mut [u32; 8],
    entries: &[Entry],
    weights: &[[Quad; 4]; 64],
    first_key: usize,
) {
    for entry in entries {
        let quads = &weights[usize::from(entry.key).wrapping_sub(first_key) % 64];
        let value = u32::from(entry.value);
        for (index, quad) in quads.iter().enumerate() {
            packed[2 * index] = packed[2 * index].wrapping_add((quad & LANES) * value);
            packed[2 * index + 1] = packed[2 * index + 1].wrapping_add((quad >> 8 & LANES) * value);
        }
    }
}
