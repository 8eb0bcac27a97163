//! The trained network, as it lies in flash.

use bytemuck::{Pod, Zeroable};

/// The activations for each point, in every layer.
pub const CHANNELS: usize = 16;
/// 3x3 convolutions: the stem, four residual blocks of two, and the head.
pub const LAYERS: usize = 10;
/// The layers whose output is also pooled over the board.
pub const POOLED: [usize; 3] = [3, 7, 9];
/// The integer that stands for a weight of 1.0.
pub const WEIGHT_SCALE: i32 = 64;
/// The integer that stands for an activation of 1.0. Sums and biases use the product of both
/// scales.
pub const ACTIVATION_SCALE: i32 = 32;
/// The activation of an input that is set.
pub const INPUT: u8 = 32;
/// Pooling multiplies each mean by this, because sparse activations have small means.
pub const MEAN_GAIN: i32 = 4;

/// The weights for four consecutive output channels, one a byte, each with 128 added.
pub type Quad = u32;

/// A convolution's weights: by row of the kernel, by input channel, then by column from the last,
/// which is the order of the outputs that an input reaches.
pub type Kernel = [[[[Quad; CHANNELS / 4]; 3]; CHANNELS]; 3];

/// All the network's parameters, little-endian. `weights.bin` is exactly these bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    /// [`Weights::VERSION`].
    pub version: u32,
    /// By layer.
    pub kernels: [Kernel; LAYERS],
    /// By layer and output channel.
    pub biases: [[i16; CHANNELS]; LAYERS],
    /// For each pooled layer, by output: the weights of the means, then of the maxima. The first
    /// two shift the next layer's bias, and the last makes the summary of the whole board.
    pub pools: [[[i8; 2 * CHANNELS]; CHANNELS]; POOLED.len()],
    /// The summary's biases.
    pub summary_biases: [i16; CHANNELS],
    /// The output heads. Two read a point: its move logit and its owner. Three read the summary: a
    /// correction to the score, how surely a lead wins, and the pass logit.
    pub heads: [[i8; CHANNELS]; 5],
    /// One for each head, and padding.
    pub head_biases: [i16; 6],
}

impl Weights {
    /// The version of this layout, and of the inputs' meaning.
    pub const VERSION: u32 = 1;

    /// The network that is built into the engine.
    pub fn trained() -> &'static Weights {
        bytemuck::from_bytes(&TRAINED.0)
    }
}

#[repr(align(4))]
struct Aligned([u8; size_of::<Weights>()]);

static TRAINED: Aligned = Aligned(*include_bytes!("weights.bin"));

const _: () = assert!(TRAINED.0[0] as u32 == Weights::VERSION && cfg!(target_endian = "little"));
