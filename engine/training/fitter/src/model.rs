//! The weights, as floats.

use crate::subject::Subject;

pub struct Model {
    weights: Vec<[f32; 2]>,
    /// Each weight's summed squared slopes, as in Duchi, Hazan and Singer's AdaGrad.
    squares: Vec<[f32; 2]>,
}

fn shares<G: Subject>(position: &G) -> [f32; 2] {
    let late = position.phase() as f32 / 64.0;
    [1.0 - late, late]
}

impl Model {
    pub fn new<G: Subject>() -> Model {
        Model { weights: vec![[0.0; 2]; G::WEIGHTS], squares: vec![[1e-3; 2]; G::WEIGHTS] }
    }

    pub fn evaluate<G: Subject>(&self, position: &G) -> f32 {
        let (mut sums, [early, late]) = ([0.0; 2], shares(position));
        position.features(|index, times| {
            sums = [0, 1].map(|end| sums[end] + times as f32 * self.weights[index][end])
        });
        early * sums[0] + late * sums[1]
    }

    /// Steps towards a squashed target.
    pub fn learn<G: Subject>(&mut self, position: &G, target: f32) {
        let ((value, slope), shares) = (G::squash(self.evaluate(position)), shares(position));
        let limit = (1 << (8 * G::BYTES - 1)) as f32 / G::SCALE * 0.99;
        position.features(|index, times| {
            for (end, share) in shares.into_iter().enumerate() {
                let (weight, squares) =
                    (&mut self.weights[index][end], &mut self.squares[index][end]);
                let gradient =
                    ((value - target) * times as f32 + G::DECAY * slope * *weight) * slope * share;
                *squares += gradient * gradient;
                *weight = (*weight - G::RATE * gradient / squares.sqrt()).clamp(-limit, limit);
            }
        });
    }

    /// The version, and then the rounded pairs, all little-endian.
    pub fn bytes<G: Subject>(&self) -> Vec<u8> {
        let rounded =
            self.weights.as_flattened().iter().map(|weight| (weight * G::SCALE).round() as i16);
        [1, 0]
            .into_iter()
            .chain(rounded.flat_map(|weight| weight.to_le_bytes().into_iter().take(G::BYTES)))
            .collect()
    }
}
