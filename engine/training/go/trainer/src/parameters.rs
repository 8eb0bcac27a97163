//! The network's numbers as floats, and their rounding to the engine's integers.

use bytemuck::{Pod, Zeroable};
use plyweight::go::training::{ACTIVATION_SCALE, CHANNELS, LAYERS, POOLED, WEIGHT_SCALE, Weights};
use rand::Rng;

/// A number for each channel.
pub type Vector = [f32; CHANNELS];

/// A convolution's weights: by input channel, then by tap, row by row.
pub type Kernel = [[Vector; 9]; CHANNELS];

/// Weights and biases, or their gradients. The fields are those of [`Weights`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Parameters {
    pub kernels: [Kernel; LAYERS],
    pub pools: [[[f32; 2 * CHANNELS]; CHANNELS]; POOLED.len()],
    pub heads: [Vector; 5],
    pub biases: [Vector; LAYERS],
    pub summary_biases: Vector,
    pub head_biases: Vector,
}

/// Added to an activation, in the engine's units, so that a half rounds up. Training settles biases
/// right at such thresholds, so the stored ones must fall on the same side of them.
pub const TIE_BREAK: f32 = 0.004;

/// How many of the numbers, from the start, are the convolutions' weights.
pub const KERNEL_COUNT: usize = size_of::<[Kernel; LAYERS]>() / 4;
/// How many, from the start, are weights and not biases.
const WEIGHT_COUNT: usize = std::mem::offset_of!(Parameters, biases) / 4;

impl Parameters {
    pub fn random(rng: &mut impl Rng) -> Parameters {
        let mut fill = |weights: &mut [f32], gain: f32, inputs: f32| {
            weights.fill_with(|| rng.random_range(-1.0..1.0) * gain * (3.0 / inputs).sqrt());
        };
        let mut new = Parameters::zeroed();
        for (layer, kernel) in new.kernels.iter_mut().enumerate() {
            // Residual branches start small, which takes the place of normalisation.
            let gain = if layer > 0 && layer % 2 == 0 { 0.4 } else { 1.4 };
            fill(bytemuck::cast_slice_mut(kernel), gain, 144.0);
        }
        fill(bytemuck::cast_slice_mut(&mut new.pools), 0.2, 32.0);
        fill(new.heads.as_flattened_mut(), 0.2, 16.0);
        new.summary_biases.fill(0.5);
        new
    }

    pub fn flat(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    pub fn flat_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// Keeps every number within what the engine can store.
    pub fn clip(&mut self) {
        let (weights, biases) = self.flat_mut().split_at_mut(WEIGHT_COUNT);
        weights.iter_mut().for_each(|weight| *weight = weight.clamp(-1.99, 1.99));
        biases.iter_mut().for_each(|bias| *bias = bias.clamp(-15.0, 15.0));
    }

    /// With the weights as the engine will have them. Training runs on these, so it learns to
    /// live with the rounding.
    pub fn rounded(mut self) -> Parameters {
        for weight in &mut self.flat_mut()[..WEIGHT_COUNT] {
            *weight = f32::from(byte(*weight)) / WEIGHT_SCALE as f32;
        }
        self
    }

    pub fn quantised(&self) -> Weights {
        let scale = (WEIGHT_SCALE * ACTIVATION_SCALE) as f32;
        let bias = |bias: f32| (bias * scale + TIE_BREAK * WEIGHT_SCALE as f32).floor() as i16;
        let mut weights = Weights::zeroed();
        weights.version = Weights::VERSION;
        let quads =
            |outputs: Vector| bytemuck::cast(outputs.map(|weight| byte(weight) as u8 ^ 128));
        weights.kernels = self.kernels.map(|kernel| {
            [0, 3, 6]
                .map(|row| kernel.map(|taps| [2, 1, 0].map(|column| quads(taps[row + column]))))
        });
        weights.biases = self.biases.map(|layer| layer.map(bias));
        weights.pools = self.pools.map(|pool| pool.map(|row| row.map(byte)));
        weights.summary_biases = self.summary_biases.map(bias);
        weights.heads = self.heads.map(|head| head.map(byte));
        weights.head_biases = std::array::from_fn(|head| bias(self.head_biases[head]));
        weights
    }
}

fn byte(weight: f32) -> i8 {
    (weight * WEIGHT_SCALE as f32).round_ties_even() as i8
}
