//! The network's layers, and the memory that they work in.
//!
//! There are two buffers of activations: `trunk` is the residual stream, and `middle` is the inside
//! of a block. Even layers read `middle` and add to `trunk`. Odd layers read `trunk` and write
//! `middle`. Every input is first clamped to 0..=255.

use super::{
    kernel::{Sums, Target, descale, spread},
    weights::{CHANNELS, MEAN_GAIN, POOLED, WEIGHT_SCALE, Weights},
};
use crate::base::arena::{take, take_one, words};

pub struct Tower<'a> {
    size: usize,
    trunk: &'a mut [[i16; CHANNELS]],
    pub middle: &'a mut [[u8; CHANNELS]],
    /// The current layer's biases, with pooling and rounding included.
    biases: &'a mut [i32; CHANNELS],
    /// A ring buffer of three rows of partial sums.
    sums: &'a mut [Sums],
}

impl<'a> Tower<'a> {
    pub const fn words(size: usize) -> usize {
        words::<[i16; CHANNELS]>(size * size)
            + words::<[u8; CHANNELS]>(size * size)
            + words::<i32>(CHANNELS)
            + words::<Sums>(3 * (size + 2))
    }

    pub fn new(mut memory: &'a mut [u64], size: usize) -> Tower<'a> {
        Tower {
            size,
            trunk: take(&mut memory, size * size),
            middle: take(&mut memory, size * size),
            biases: take_one(&mut memory),
            sums: take(&mut memory, 3 * (size + 2)),
        }
    }

    /// Computes one row of a layer. Call it for each row of each layer, in order.
    #[inline(never)]
    pub fn layer_row(&mut self, weights: &Weights, layer: usize, row: usize) {
        let size = self.size;
        if row == 0 {
            self.begin_layer(weights, layer);
            self.spread_row(weights, layer, 0);
        }
        if row + 1 < size {
            self.spread_row(weights, layer, row + 1);
        }
        let (finished, mut outputs) =
            (&mut self.sums[row % 3 * (size + 2)..][..size + 2], [0; CHANNELS]);
        for column in 0..size {
            finished[column + 1].unpack(self.biases, &mut outputs);
            if layer.is_multiple_of(2) {
                for (value, &output) in self.trunk[row * size + column].iter_mut().zip(&outputs) {
                    *value = value.wrapping_add(output);
                }
            } else {
                for (value, &output) in self.middle[row * size + column].iter_mut().zip(&outputs) {
                    *value = output.clamp(0, 255) as u8;
                }
            }
        }
        bytemuck::fill_zeroes(finished);
    }

    #[inline(never)]
    fn spread_row(&mut self, weights: &Weights, layer: usize, row: usize) {
        let (size, kernel) = (self.size, &weights.kernels[layer]);
        let (mut targets, mut count): ([Target<'_>; 3], _) = (Default::default(), 0);
        for (place, outputs) in self.sums.chunks_mut(size + 2).enumerate() {
            // The kernel's first row reaches the row after, and its last the row before.
            let kernel_row = (row + 4 - place) % 3;
            if (row + 1).wrapping_sub(kernel_row) < size {
                targets[count] = (outputs, kernel_row);
                count += 1;
            }
        }
        if layer.is_multiple_of(2) {
            spread(&self.middle[row * size..][..size], kernel, &mut targets[..count]);
        } else {
            spread(&self.trunk[row * size..][..size], kernel, &mut targets[..count]);
        }
    }

    fn begin_layer(&mut self, weights: &Weights, layer: usize) {
        if layer == 0 {
            bytemuck::fill_zeroes(self.sums);
            bytemuck::fill_zeroes(self.trunk);
        }
        let pool = POOLED.iter().position(|&pooled| pooled + 1 == layer);
        *self.biases = pool.map_or([0; CHANNELS], |index| self.pool(&weights.pools[index]));
        for (bias, &stored) in self.biases.iter_mut().zip(&weights.biases[layer]) {
            *bias += i32::from(stored) + WEIGHT_SCALE / 2;
        }
    }

    /// Pools the last layer into features of the whole board.
    pub fn summary(&self, weights: &Weights) -> [u8; CHANNELS] {
        let sums = self.pool(&weights.pools[POOLED.len() - 1]);
        core::array::from_fn(|index| {
            let bias = i32::from(weights.summary_biases[index]) + WEIGHT_SCALE / 2;
            descale(sums[index] + bias).clamp(0, 255) as u8
        })
    }

    /// Global pooling: weighted sums of each channel's mean and maximum in `middle`.
    #[inline(never)]
    fn pool(&self, weights: &[[i8; 2 * CHANNELS]; CHANNELS]) -> [i32; CHANNELS] {
        let (mut sums, points) = ([0; CHANNELS], self.middle.len() as u32);
        for channel in 0..CHANNELS {
            let (mut total, mut most) = (0, 0);
            for point in self.middle.iter() {
                total += u32::from(point[channel]);
                most = most.max(point[channel]);
            }
            // In 64ths, because an error here would shift every point the same way.
            let mean = (total * (64 * MEAN_GAIN as u32) / points) as i32;
            for (sum, row) in sums.iter_mut().zip(weights) {
                *sum += (i32::from(row[channel]) * mean + 32) >> 6;
                *sum += i32::from(row[CHANNELS + channel]) * i32::from(most);
            }
        }
        sums
    }
}

#[inline(never)]
pub fn dot(weights: &[i8; CHANNELS], values: &[u8; CHANNELS]) -> i32 {
    weights.iter().zip(values).map(|(&weight, &value)| i32::from(weight) * i32::from(value)).sum()
}
