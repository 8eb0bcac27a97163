//! The network's layers, and the memory that they work in.
//!
//! Even layers read the middle and add to the trunk. Odd layers read the trunk, and write the
//! middle. Whatever is read is first clipped to the range of a byte.

use super::{
    kernel::{Entry, Mark, Row, convolve},
    weights::{CHANNELS, MEAN_GAIN, POOLED, WEIGHT_SCALE, Weights},
};
use crate::arena::{take, take_one, words};

pub struct Tower<'a> {
    size: usize,
    trunk: &'a mut [[i16; CHANNELS]],
    pub middle: &'a mut [[u8; CHANNELS]],
    /// The current layer's biases, with pooling and rounding included.
    biases: &'a mut [i32; CHANNELS],
    /// The input rows before, at and after the row being made, in a ring.
    entries: &'a mut [Entry],
    marks: &'a mut [Mark],
}

impl<'a> Tower<'a> {
    pub const fn words(size: usize) -> usize {
        words::<[i16; CHANNELS]>(size * size)
            + words::<[u8; CHANNELS]>(size * size)
            + words::<i32>(CHANNELS)
            + words::<Entry>(3 * size * CHANNELS)
            + words::<Mark>(3 * (size + 3))
    }

    pub fn new(mut memory: &'a mut [u64], size: usize) -> Tower<'a> {
        Tower {
            size,
            trunk: take(&mut memory, size * size),
            middle: take(&mut memory, size * size),
            biases: take_one(&mut memory),
            entries: take(&mut memory, 3 * size * CHANNELS),
            marks: take(&mut memory, 3 * (size + 3)),
        }
    }

    /// Makes one row of a layer. Rows and layers must come in order.
    #[inline(never)]
    pub fn layer_row(&mut self, weights: &Weights, layer: usize, row: usize) {
        let size = self.size;
        if row == 0 {
            self.begin_layer(weights, layer);
        }
        let mut ring =
            self.entries.chunks_mut(size * CHANNELS).zip(self.marks.chunks_mut(size + 3));
        let mut rows = [(); 3].map(|()| {
            let (entries, marks) = ring.next().unwrap_or_default();
            Row { entries, marks }
        });
        for _ in 0..row % 3 {
            rows.swap(0, 1);
            rows.swap(1, 2);
        }
        // Each row of input is listed once, when it is first needed.
        for place in if row == 0 { 0..3 } else { 2..3 } {
            let input = (row + place).wrapping_sub(1);
            let points = if input < size { input * size..(input + 1) * size } else { 0..0 };
            if layer.is_multiple_of(2) {
                rows[place].fill(&self.middle[points]);
            } else {
                rows[place].fill(&self.trunk[points]);
            }
        }

        let kernel = &weights.kernels[layer * 9 * CHANNELS..];
        for column in 0..size {
            let sums = convolve(&rows, kernel, column);
            let outputs =
                sums.iter().zip(&*self.biases).map(|(&sum, bias)| descale(i32::from(sum) + bias));
            if layer.is_multiple_of(2) {
                for (value, output) in self.trunk[row * size + column].iter_mut().zip(outputs) {
                    *value = value.wrapping_add(output as i16);
                }
            } else {
                for (value, output) in self.middle[row * size + column].iter_mut().zip(outputs) {
                    *value = output.clamp(0, 255) as u8;
                }
            }
        }
    }

    fn begin_layer(&mut self, weights: &Weights, layer: usize) {
        if layer == 0 {
            bytemuck::fill_zeroes(self.trunk);
        }
        let pool = POOLED.iter().position(|&pooled| pooled + 1 == layer);
        *self.biases = pool.map_or([0; CHANNELS], |index| self.pool(&weights.pools[index]));
        for (bias, &stored) in self.biases.iter_mut().zip(&weights.biases[layer]) {
            *bias += i32::from(stored) + WEIGHT_SCALE / 2;
        }
    }

    /// What the last layer says about the board as a whole.
    pub fn summary(&self, weights: &Weights) -> [u8; CHANNELS] {
        let sums = self.pool(&weights.pools[POOLED.len() - 1]);
        core::array::from_fn(|index| {
            let bias = i32::from(weights.summary_biases[index]) + WEIGHT_SCALE / 2;
            descale(sums[index] + bias).clamp(0, 255) as u8
        })
    }

    /// Weighs each channel's mean and maximum over the middle.
    #[inline(never)]
    fn pool(&self, weights: &[[i8; 2 * CHANNELS]; CHANNELS]) -> [i32; CHANNELS] {
        let (mut sums, points) = ([0; CHANNELS], self.middle.len() as u32);
        for channel in 0..CHANNELS {
            let (mut total, mut most) = (0, 0);
            for point in self.middle.iter() {
                total += u32::from(point[channel]);
                most = most.max(point[channel]);
            }
            let mean = ((total * MEAN_GAIN as u32 + points / 2) / points) as i32;
            for (sum, row) in sums.iter_mut().zip(weights) {
                *sum += i32::from(row[channel]) * mean;
                *sum += i32::from(row[CHANNELS + channel]) * i32::from(most);
            }
        }
        sums
    }
}

/// From the scale of a sum to that of an activation, rounding down.
fn descale(sum: i32) -> i32 {
    sum >> WEIGHT_SCALE.ilog2()
}

#[inline(never)]
pub fn dot(weights: &[i8; CHANNELS], values: &[u8; CHANNELS]) -> i32 {
    weights.iter().zip(values).map(|(&weight, &value)| i32::from(weight) * i32::from(value)).sum()
}
