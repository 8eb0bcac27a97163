//! The 3x3 convolution and its gradients, visiting only the inputs that are not zero.
//!
//! A board is a plane of cells with a border, so each row of a kernel meets three cells in a row.

use crate::parameters::{Kernel, Vector};
use plyweight::go::training::{ACTIVATION_SCALE, CHANNELS};
use wide::f32x8;

/// The largest activation that the engine's bytes hold.
pub const CEILING: f32 = 255.0 / ACTIVATION_SCALE as f32;

/// The sparsity penalty stops growing at this activation. So it approximates a count of the
/// non-zero activations, and does not just shrink them all.
const PENALTY_KNEE: f32 = 0.5;

/// Three cells in a row.
type Triple = [f32x8; 6];

/// A number for each channel of each cell.
pub type Plane = Vec<[f32x8; 2]>;

/// The cells of a board of one size.
pub struct Layout {
    stride: usize,
    pub cells: usize,
    /// The cell of each point.
    pub points: Vec<usize>,
}

impl Layout {
    pub fn new(size: usize) -> Layout {
        let stride = size + 1;
        let points = (0..size * size).map(|at| (at / size + 1) * stride + at % size + 1).collect();
        Layout { stride, cells: (size + 2) * stride + 1, points }
    }

    /// The first of the three outputs that an input reaches through a row of the kernel.
    fn reach(&self, cell: u32, row: usize) -> usize {
        cell as usize + self.stride - row * self.stride - 1
    }
}

pub fn vectors(plane: &Plane) -> &[Vector] {
    bytemuck::cast_slice(plane)
}

pub fn vectors_mut(plane: &mut Plane) -> &mut [Vector] {
    bytemuck::cast_slice_mut(plane)
}

/// A row of a kernel for one input, in the order of the outputs that it reaches.
fn triple(taps: &[Vector; 9], row: usize) -> Triple {
    bytemuck::cast([taps[3 * row + 2], taps[3 * row + 1], taps[3 * row]])
}

/// A layer's input after clipping: for each channel, the cells where it is positive.
#[derive(Default)]
pub struct Sparse {
    entries: Vec<(u32, f32)>,
    starts: [usize; CHANNELS + 1],
    partial: Vec<f32x8>,
}

impl Sparse {
    pub fn fill(&mut self, layout: &Layout, plane: &Plane) {
        self.entries.resize(layout.points.len() * CHANNELS + 1, (0, 0.0));
        self.partial.resize(layout.points.len(), f32x8::ZERO);
        let (mut count, plane) = (0, vectors(plane));
        for (channel, end) in self.starts[1..].iter_mut().enumerate() {
            for &cell in &layout.points {
                let value = plane[cell][channel];
                self.entries[count] = (cell as u32, if value < CEILING { value } else { CEILING });
                count += usize::from(value > 0.0);
            }
            *end = count;
        }
    }

    pub fn len(&self) -> usize {
        self.starts[CHANNELS]
    }

    /// The sum that `backward` takes the slope of, times its `penalty`.
    #[cfg(test)]
    pub fn penalised(&self) -> f32 {
        self.entries[..self.len()].iter().map(|entry| entry.1.min(PENALTY_KNEE)).sum()
    }

    /// Writes the convolution to `output`. The border cells get meaningless values.
    pub fn forward(&self, layout: &Layout, kernel: &Kernel, output: &mut Plane) {
        output.fill(Default::default());
        for (channel, taps) in kernel.iter().enumerate() {
            let entries = &self.entries[self.starts[channel]..self.starts[channel + 1]];
            let rows = [0, 1, 2].map(|row| triple(taps, row));
            for &(cell, value) in entries {
                for (row, weights) in rows.iter().enumerate() {
                    let sums = output[layout.reach(cell, row)..][..3].as_flattened_mut();
                    for (sum, weight) in sums.iter_mut().zip(weights) {
                        *sum = weight.mul_add(f32x8::splat(value), *sum);
                    }
                }
            }
        }
    }

    /// From the output's gradient, which is zero on the border, adds to those of the kernel and
    /// of the input before clipping.
    pub fn backward(
        &mut self,
        layout: &Layout,
        (kernel, kernel_gradient): (&Kernel, &mut Kernel),
        (output_gradient, input_gradient): (&Plane, &mut Plane),
        penalty: f32,
    ) {
        for channel in 0..CHANNELS {
            let entries = &self.entries[self.starts[channel]..self.starts[channel + 1]];
            self.partial[..entries.len()].fill(f32x8::ZERO);
            for row in 0..3 {
                let (w, mut sums) =
                    (triple(&kernel[channel], row), triple(&kernel_gradient[channel], row));
                for (&(cell, value), partial) in entries.iter().zip(&mut self.partial) {
                    let g = output_gradient[layout.reach(cell, row)..][..3].as_flattened();
                    for (sum, slope) in sums.iter_mut().zip(g) {
                        *sum = slope.mul_add(f32x8::splat(value), *sum);
                    }
                    let first =
                        g[2].mul_add(w[2], g[1].mul_add(w[1], g[0].mul_add(w[0], *partial)));
                    *partial = first + g[5].mul_add(w[5], g[4].mul_add(w[4], g[3] * w[3]));
                }
                let [c, b, a]: [Vector; 3] = bytemuck::cast(sums);
                kernel_gradient[channel][3 * row..][..3].copy_from_slice(&[a, b, c]);
            }
            let input_gradient = vectors_mut(input_gradient);
            for (&(cell, value), partial) in entries.iter().zip(&self.partial) {
                let slope = partial.reduce_add() + penalty * f32::from(value < PENALTY_KNEE);
                input_gradient[cell as usize][channel] += slope * f32::from(value < CEILING);
            }
        }
    }
}
