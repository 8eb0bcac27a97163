//! The residual tower in floats, forwards and backwards.

use crate::{
    convolution::{CEILING, Layout, Plane, Sparse, vectors, vectors_mut},
    parameters::{Parameters, TIE_BREAK, Vector},
};
use plyweight::go::training::{ACTIVATION_SCALE, CHANNELS, INPUT, LAYERS, MEAN_GAIN, POOLED};
use std::array::from_fn;
use wide::{CmpGt, f32x8};

/// The engine's sums overflow at 16. A sum larger than this adds to the loss.
const SAFE_SUM: f32 = 11.0;
/// The slope of that rise.
const EXCESS_PENALTY: f32 = 0.003;

/// Rounds to an activation that the engine can store. Empty areas of a board all round the same
/// way, which biases the score unless training sees it. The gradient test needs a smooth loss, so
/// tests do not round.
fn rounded(values: f32x8) -> f32x8 {
    let scale = ACTIVATION_SCALE as f32;
    if cfg!(test) { values } else { (values * scale + TIE_BREAK).round() * (1.0 / scale) }
}

/// Each channel's mean and maximum over the board, and where the maximum is.
#[derive(Clone, Copy, Default)]
pub struct Pool {
    values: [f32; 2 * CHANNELS],
    peaks: [usize; CHANNELS],
}

type PoolWeights = [[f32; 2 * CHANNELS]; CHANNELS];

impl Pool {
    fn of(layout: &Layout, plane: &Plane) -> Pool {
        let (mut sums, mut most, mut peaks) = ([0.0; CHANNELS], [0.0; CHANNELS], [0u32; CHANNELS]);
        for &cell in &layout.points {
            let values = vectors(plane)[cell];
            sums = from_fn(|c| sums[c] + values[c]);
            peaks = from_fn(|c| if values[c] > most[c] { cell as u32 } else { peaks[c] });
            most = from_fn(|c| if values[c] > most[c] { values[c] } else { most[c] });
        }
        let means = sums.map(|sum| sum * MEAN_GAIN as f32 / layout.points.len() as f32);
        Pool { values: bytemuck::cast([means, most]), peaks: peaks.map(|cell| cell as usize) }
    }

    pub fn weigh(&self, weights: &PoolWeights) -> Vector {
        weights.map(|row| row.iter().zip(self.values).map(|(weight, value)| weight * value).sum())
    }

    /// From the gradient of `weigh`, adds to those of the weights and of the pooled plane.
    pub fn backward(
        &self,
        layout: &Layout,
        (weights, weights_gradient): (&PoolWeights, &mut PoolWeights),
        slopes: Vector,
        plane_gradient: &mut Plane,
    ) {
        let mut back = [0.0; 2 * CHANNELS];
        for ((row, row_gradient), slope) in weights.iter().zip(weights_gradient).zip(slopes) {
            *row_gradient = from_fn(|at| row_gradient[at] + slope * self.values[at]);
            back = from_fn(|at| back[at] + slope * row[at]);
        }
        let (plane, share) =
            (vectors_mut(plane_gradient), MEAN_GAIN as f32 / layout.points.len() as f32);
        for &cell in &layout.points {
            plane[cell] = from_fn(|c| plane[cell][c] + back[c] * share);
        }
        for (channel, &cell) in self.peaks.iter().enumerate().filter(|&(_, &cell)| cell != 0) {
            plane[cell][channel] += back[CHANNELS + channel];
        }
    }
}

/// One position's activations.
pub struct Tower {
    pub layout: Layout,
    pub inputs: [Sparse; LAYERS],
    trunk: Plane,
    sums: Plane,
    /// For each layer, the cell, channel and sum wherever that is past `SAFE_SUM`.
    pub excesses: [Vec<(usize, usize, f32)>; LAYERS],
    /// The clipped outputs of the odd layers, after the network's input.
    middles: [Plane; LAYERS / 2 + 1],
    pub pools: [Pool; POOLED.len()],
    /// The gradient of a middle. The heads fill it for the last one.
    pub gradient: Plane,
}

impl Tower {
    pub fn new(size: usize) -> Tower {
        let layout = Layout::new(size);
        let plane = || vec![Default::default(); layout.cells];
        Tower {
            inputs: Default::default(),
            trunk: plane(),
            sums: plane(),
            excesses: Default::default(),
            middles: from_fn(|_| plane()),
            pools: Default::default(),
            gradient: plane(),
            layout,
        }
    }

    /// The last layer's output.
    pub fn last(&self) -> &[Vector] {
        vectors(&self.middles[LAYERS / 2])
    }

    pub fn forward(&mut self, parameters: &Parameters, bits: impl Iterator<Item = u16>) {
        let (layout, set) = (&self.layout, f32::from(INPUT) / ACTIVATION_SCALE as f32);
        for (&cell, bits) in layout.points.iter().zip(bits) {
            vectors_mut(&mut self.middles[0])[cell] = from_fn(|c| f32::from(bits >> c & 1) * set);
        }
        self.trunk.fill(Default::default());
        for (layer, input) in self.inputs.iter_mut().enumerate() {
            let (middle, mut bias) =
                (&mut self.middles[layer.div_ceil(2)], parameters.biases[layer]);
            input.fill(layout, if layer % 2 == 0 { middle } else { &self.trunk });
            input.forward(layout, &parameters.kernels[layer], &mut self.sums);
            if let Some(pool) = POOLED.iter().position(|&pooled| pooled + 1 == layer) {
                let shift = self.pools[pool].weigh(&parameters.pools[pool]);
                bias = from_fn(|c| bias[c] + shift[c]);
            }
            let bias: [f32x8; 2] = bytemuck::cast(bias);
            self.excesses[layer].clear();
            for &cell in &layout.points {
                let sums = self.sums[cell];
                if sums[0].abs().fast_max(sums[1].abs()).cmp_gt(f32x8::splat(SAFE_SUM)).any() {
                    let sums = vectors(&self.sums)[cell].into_iter().enumerate();
                    let unsafe_sums = sums.filter(|(_, sum)| sum.abs() > SAFE_SUM);
                    self.excesses[layer].extend(unsafe_sums.map(|(c, sum)| (cell, c, sum)));
                }
                let outputs: [f32x8; 2] = from_fn(|half| rounded(sums[half] + bias[half]));
                if layer % 2 == 0 {
                    self.trunk[cell] = from_fn(|half| self.trunk[cell][half] + outputs[half]);
                } else {
                    middle[cell] =
                        outputs.map(|v| v.fast_max(f32x8::ZERO).fast_min(CEILING.into()));
                }
            }
            if let Some(pool) = POOLED.iter().position(|&pooled| pooled == layer) {
                self.pools[pool] = Pool::of(layout, middle);
            }
        }
    }

    /// What the sums past `SAFE_SUM` add to the loss.
    #[cfg(test)]
    pub fn excess(&self) -> f32 {
        self.excesses.iter().flatten().map(|e| (e.2.abs() - SAFE_SUM) * EXCESS_PENALTY).sum()
    }

    /// Adds the tower's gradients to `sum`, and leaves `self.gradient` zero. `penalty` is the
    /// slope that pushes small activations to zero.
    pub fn backward(&mut self, parameters: &Parameters, sum: &mut Parameters, penalty: f32) {
        let (layout, trunk, middle) = (&self.layout, &mut self.trunk, &mut self.gradient);
        trunk.fill(Default::default());
        let total = |plane: &Plane| {
            vectors(plane).iter().fold([0.0; CHANNELS], |sum, v| from_fn(|c| sum[c] + v[c]))
        };
        for (layer, input) in self.inputs.iter_mut().enumerate().rev() {
            let kernels = (&parameters.kernels[layer], &mut sum.kernels[layer]);
            let penalise = |plane: &mut Plane, slope: f32| {
                for &(cell, channel, sum) in &self.excesses[layer] {
                    vectors_mut(plane)[cell][channel] += slope * sum.signum();
                }
            };
            let bias: Vector;
            if layer % 2 == 0 {
                bias = total(trunk);
                penalise(trunk, EXCESS_PENALTY);
                input.backward(layout, kernels, (trunk, middle), penalty);
                penalise(trunk, -EXCESS_PENALTY);
                if let Some(pool) = POOLED.iter().position(|&pooled| pooled + 1 == layer) {
                    let weights = (&parameters.pools[pool], &mut sum.pools[pool]);
                    self.pools[pool].backward(layout, weights, bias, middle);
                }
            } else {
                let outputs = vectors(&self.middles[layer.div_ceil(2)]).as_flattened();
                for (slope, &output) in
                    vectors_mut(middle).as_flattened_mut().iter_mut().zip(outputs)
                {
                    *slope = if (output > 0.0) & (output < CEILING) { *slope } else { 0.0 };
                }
                bias = total(middle);
                penalise(middle, EXCESS_PENALTY);
                input.backward(layout, kernels, (middle, trunk), penalty);
                middle.fill(Default::default());
            }
            sum.biases[layer] = from_fn(|c| sum.biases[layer][c] + bias[c]);
        }
        middle.fill(Default::default());
    }
}
