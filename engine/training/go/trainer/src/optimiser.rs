//! Keller Jordan's Muon for the convolutions, and Kingma and Ba's Adam for the rest.

use crate::parameters::{KERNEL_COUNT, Parameters, Vector};
use bytemuck::{Pod, Zeroable};
use plyweight::go::training::CHANNELS;
use std::array::from_fn;

const MUON_RATE: f32 = 0.008;
const MUON_MOMENTUM: f32 = 0.95;
const MUON_DECAY: f32 = 0.015;
const ADAM_RATE: f32 = 0.0015;

/// Everything that a run needs to go on. A checkpoint is these bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    /// The seed, the steps done, and padding.
    pub header: [u64; 8],
    pub parameters: Parameters,
    momentum: Parameters,
    squares: Parameters,
}

impl State {
    /// Takes one step against the mean `gradient`, at `pace` times the full rates.
    pub fn descend(&mut self, gradient: &Parameters, pace: f32) {
        for (layer, kernel) in self.parameters.kernels.iter_mut().enumerate() {
            let momentum = self.momentum.kernels[layer].as_flattened_mut();
            let slopes = gradient.kernels[layer].as_flattened();
            let ahead = momentum.iter_mut().zip(slopes).map(|(momentum, slope)| {
                *momentum = from_fn(|c| MUON_MOMENTUM * momentum[c] + slope[c]);
                from_fn(|c| MUON_MOMENTUM * momentum[c] + slope[c])
            });
            let (steps, rate) = (orthogonalised(ahead.collect()), MUON_RATE * pace);
            for (weights, step) in kernel.as_flattened_mut().iter_mut().zip(steps) {
                *weights = from_fn(|c| weights[c] * (1.0 - MUON_DECAY * rate) - rate * step[c]);
            }
        }
        let moments = self.momentum.flat_mut().iter_mut().zip(self.squares.flat_mut());
        let numbers = self.parameters.flat_mut().iter_mut().zip(gradient.flat()).zip(moments);
        for ((number, slope), (mean, square)) in numbers.skip(KERNEL_COUNT) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope + 1e-20 - *square);
            *number -= ADAM_RATE * pace * *mean / (square.sqrt() + 1e-8);
        }
        self.parameters.clip();
    }
}

/// Brings a tall matrix's singular values near 1, by five Newton-Schulz steps.
fn orthogonalised(mut rows: Vec<Vector>) -> Vec<Vector> {
    let times = |row: &Vector, matrix: &[Vector; CHANNELS]| {
        let terms = row.iter().zip(matrix);
        terms.fold([0.0; CHANNELS], |sum, (factor, line)| from_fn(|c| sum[c] + factor * line[c]))
    };
    let norm = rows.as_flattened().iter().map(|x| x * x).sum::<f32>().sqrt() + 1e-9;
    rows.as_flattened_mut().iter_mut().for_each(|x| *x /= norm);
    for _ in 0..5 {
        let gram: [Vector; CHANNELS] = from_fn(|a| {
            rows.iter().fold([0.0; CHANNELS], |sum, row| from_fn(|b| sum[b] + row[a] * row[b]))
        });
        let factor: [Vector; CHANNELS] = from_fn(|a| {
            let squared = times(&gram[a], &gram);
            from_fn(|b| 3.4445 * f32::from(a == b) - 4.775 * gram[a][b] + 2.0315 * squared[b])
        });
        rows.iter_mut().for_each(|row| *row = times(row, &factor));
    }
    rows
}
