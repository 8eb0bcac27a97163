//! The network's heads, what they are trained towards, and the gradient of that.

use crate::{
    convolution::{CEILING, vectors_mut},
    data::Sample,
    parameters::{Parameters, Vector},
    tower::Tower,
};
use plyweight::go::training::{CHANNELS, LAYERS};
use std::array::from_fn;

/// What [`Answer::losses`] measures. The last two are the share of activations that are not zero,
/// and the number of sums that would wrap in the engine.
pub const NAMES: [&str; 6] = ["policy", "wins", "owns", "lead", "density", "wraps"];
/// The weights of the first four.
const WEIGHTS: [f32; 4] = [1.0, 2.0, 3.0, 0.03];
/// Points of error in the lead past which its loss is linear.
const LEAD_KNEE: f32 = 2.0;

/// What the network says of a sample, from the mover's side.
pub struct Answer {
    /// The chance of each move, in the network's orientation, with the pass last.
    pub policy: Vec<f32>,
    /// The chance of owning each point.
    owns: Vec<f32>,
    pub lead: f32,
    pub wins: f32,
    /// For each of the network's points, the sample's point that it shows.
    order: Vec<usize>,
    summary: Vector,
    sharpness: f32,
}

fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub fn cross_entropy(chance: f32, label: f32) -> f32 {
    -label * chance.max(1e-7).ln() - (1.0 - label) * (1.0 - chance).max(1e-7).ln()
}

/// Turns logits into chances.
pub fn softmax(logits: &mut [f32]) {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits
        .iter_mut()
        .for_each(|logit| *logit = if *logit < top - 30.0 { 0.0 } else { (*logit - top).exp() });
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|share| *share /= sum);
}

fn slope(sharpness: f32, size: usize) -> f32 {
    sharpness.clamp(-3.0, 3.0).exp() * 2.0 / size as f32
}

impl Answer {
    pub fn new(
        parameters: &Parameters,
        tower: &mut Tower,
        sample: &Sample,
        symmetry: u8,
    ) -> Answer {
        let points = sample.inputs.len();
        let mut order: Vec<usize> = (0..points).map(|at| sample.turned(symmetry, at)).collect();
        tower.forward(parameters, order.iter().map(|&point| sample.inputs[point]));
        let head = |index: usize, values: &Vector| {
            let products: Vector = from_fn(|c| parameters.heads[index][c] * values[c]);
            products.iter().sum::<f32>() + parameters.head_biases[index]
        };
        let pooled = tower.pools[2].weigh(&parameters.pools[2]);
        let summary = from_fn(|c| (pooled[c] + parameters.summary_biases[c]).clamp(0.0, CEILING));

        let last = tower.layout.points.iter().map(|&cell| &tower.last()[cell]);
        let owns: Vec<f32> = last.clone().map(|values| logistic(head(1, values))).collect();
        let logit = |(values, &point)| if sample.is_open(point) { head(0, values) } else { -1e9 };
        let mut policy: Vec<f32> = last.zip(&order).map(logit).collect();
        policy.push(2.0 * head(4, &summary));
        order.push(points);
        softmax(&mut policy);

        let area = 2.0 * owns.iter().sum::<f32>() - points as f32;
        let lead = area + head(2, &summary) * sample.size as f32 + sample.komi;
        let sharpness = head(3, &summary);
        let wins = logistic(lead * slope(sharpness, sample.size));
        Answer { policy, owns, lead, wins, order, summary, sharpness }
    }

    fn labels<'a>(&'a self, sample: &'a Sample) -> impl Iterator<Item = (f32, f32)> + 'a {
        self.order.iter().map(|&point| {
            let policy =
                f32::from(sample.policy[point]) / 65535.0 * f32::from(sample.is_open(point));
            (policy, sample.owns.get(point).map_or(0.0, |&owns| f32::from(owns) / 254.0 + 0.5))
        })
    }

    pub fn losses(&self, tower: &Tower, sample: &Sample) -> [f32; 6] {
        let points = self.owns.len() as f32;
        let policy =
            self.policy.iter().zip(self.labels(sample)).map(|(p, l)| -l.0 * p.max(1e-12).ln());
        let owns = self.owns.iter().zip(self.labels(sample)).map(|(&p, l)| cross_entropy(p, l.1));
        let error = (self.lead - sample.lead).abs();
        let inside = error.min(LEAD_KNEE);
        let active: usize = tower.inputs[1..].iter().map(|input| input.len()).sum();
        [
            policy.sum(),
            cross_entropy(self.wins, sample.wins),
            owns.sum::<f32>() / points,
            (error - inside + inside * inside / (2.0 * LEAD_KNEE)) * 9.0 / sample.size as f32,
            active as f32 / (points * (CHANNELS * (LAYERS - 1)) as f32),
            tower.excesses.iter().flatten().filter(|excess| excess.2.abs() >= 16.0).count() as f32,
        ]
    }

    /// Adds this sample's gradient to `sum`. `sparsity` weights the penalty on non-zero
    /// activations, which are what an evaluation spends its time on.
    pub fn backward(
        &self,
        parameters: &Parameters,
        tower: &mut Tower,
        sample: &Sample,
        sparsity: f32,
        sum: &mut Parameters,
    ) {
        let (size, points) = (sample.size as f32, self.owns.len());
        let (by_logit, slope) =
            (WEIGHTS[1] * (self.wins - sample.wins), slope(self.sharpness, sample.size));
        let by_error = ((self.lead - sample.lead) / LEAD_KNEE).clamp(-1.0, 1.0);
        let by_lead = by_logit * slope + WEIGHTS[3] * by_error * 9.0 / size;
        let by_sharpness = by_logit * slope * self.lead * f32::from(self.sharpness.abs() < 3.0);

        let mut head = |index: usize, values: &Vector, by: f32, gradient: &mut Vector| {
            sum.heads[index] = from_fn(|c| sum.heads[index][c] + by * values[c]);
            sum.head_biases[index] += by;
            *gradient = from_fn(|c| gradient[c] + by * parameters.heads[index][c]);
        };
        let mut by_summary = [0.0; CHANNELS];
        head(2, &self.summary, by_lead * size, &mut by_summary);
        head(3, &self.summary, by_sharpness, &mut by_summary);
        for (at, (policy, owns)) in self.labels(sample).enumerate() {
            let by_move = WEIGHTS[0] * (self.policy[at] - policy);
            let Some(&cell) = tower.layout.points.get(at) else {
                head(4, &self.summary, 2.0 * by_move, &mut by_summary);
                break;
            };
            let (chance, values) = (self.owns[at], tower.last()[cell]);
            let by_owner = WEIGHTS[2] * (chance - owns) / points as f32
                + by_lead * 2.0 * chance * (1.0 - chance);
            let gradient = &mut vectors_mut(&mut tower.gradient)[cell];
            head(0, &values, by_move, gradient);
            head(1, &values, by_owner, gradient);
        }

        let passes = |value: f32| f32::from(value > 0.0 && value < CEILING);
        let by_pool: Vector = from_fn(|c| by_summary[c] * passes(self.summary[c]));
        sum.summary_biases = from_fn(|c| sum.summary_biases[c] + by_pool[c]);
        let weights = (&parameters.pools[2], &mut sum.pools[2]);
        tower.pools[2].backward(&tower.layout, weights, by_pool, &mut tower.gradient);
        tower.backward(parameters, sum, sparsity * penalty(points));
    }
}

fn penalty(points: usize) -> f32 {
    1.0 / (points * CHANNELS * (LAYERS - 1)) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use bytemuck::Zeroable;
    use rand::{Rng, SeedableRng};

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let rng = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let (start, mut tower) = (Parameters::random(rng), Tower::new(5));
        let mut policy = vec![0; 26];
        (policy[7], policy[25]) = (40_000, 25_535);
        let mut inputs: Vec<u16> =
            (0..25).map(|_| rng.random::<u16>() & rng.random::<u16>() & 0xfc11).collect();
        inputs[7] = 0x400;
        let owns = (0..25).map(|_| rng.random_range(-127..=127)).collect();
        let sample = Sample { size: 5, inputs, policy, owns, komi: 0.5, wins: 0.8, lead: 3.0 };
        let mut gradient = Parameters::zeroed();
        Answer::new(&start, &mut tower, &sample, 5).backward(
            &start,
            &mut tower,
            &sample,
            1.0,
            &mut gradient,
        );

        // Test each range of parameters separately, so that an error in a small one still shows.
        let count = start.flat().len();
        let ends = (1..=LAYERS)
            .map(|layer| layer * 2304)
            .chain([23552, 24064, 24576, 24656, 24816, count]);
        let mut from = 0;
        for to in ends {
            let norm = gradient.flat()[from..to].iter().map(|g| g * g).sum::<f32>().sqrt();
            let mut loss = |step: f32| {
                let mut moved = start;
                (from..to).for_each(|at| moved.flat_mut()[at] += step * gradient.flat()[at] / norm);
                let terms = Answer::new(&moved, &mut tower, &sample, 5).losses(&tower, &sample);
                let active: f32 = tower.inputs[1..].iter().map(|input| input.penalised()).sum();
                terms.iter().zip(WEIGHTS).map(|(term, w)| term * w).sum::<f32>()
                    + active * penalty(25)
                    + tower.excess()
            };
            let measured = (loss(1e-3) - loss(-1e-3)) / 2e-3;
            assert!(
                (measured / norm - 1.0).abs() < 0.03,
                "{from}..{to}: {measured} against {norm}"
            );
            from = to;
        }
    }
}
