//! Fits the Go network to labelled positions, and writes its weights.
//!
//! The gradients are written out by hand: most activations are zero, and skipping them is several
//! times as fast as a general framework's dense convolutions at this size.

mod agreement;
mod convolution;
mod data;
mod loss;
mod optimiser;
mod parameters;
mod tower;

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;
use clap::Parser;
use data::{Sample, read_shard};
use indicatif::{ProgressBar, ProgressStyle};
use loss::Answer;
use optimiser::State;
use parameters::Parameters;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};
use tower::Tower;

/// A batch, in parts that are summed in this order on any number of threads: board size, samples.
const BATCH: [(usize, usize); 6] = [(9, 56), (9, 56), (9, 56), (9, 56), (13, 14), (19, 4)];
const WARM_UP_STEPS: f32 = 300.0;
/// The share of the run, at its end, over which the rates fall to zero.
const COOLING: f32 = 0.75;
/// The weight of the sparsity penalty falls with the learning rates, from 1 to this.
const LAST_SPARSITY: f32 = 0.25;
const CHECKPOINT_EVERY: u64 = 2000;

#[derive(Parser)]
struct Args {
    /// Shards to learn from
    #[arg(long, num_args = 1.., required = true)]
    train: Vec<PathBuf>,
    /// Shards that are only measured
    #[arg(long, num_args = 1.., required = true)]
    held_out: Vec<PathBuf>,
    #[arg(long)]
    steps: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where progress is kept. A run goes on from it
    #[arg(long)]
    checkpoint: PathBuf,
    /// Where the weights go, if they agree with the floats
    #[arg(long)]
    out: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (data, held_out) = (load(&args.train)?, load(&args.held_out)?);
    for (size, _) in BATCH {
        ensure!(data.contains_key(&size), "there are no {size}x{size} positions to learn from");
    }
    data.iter().for_each(|(size, samples)| println!("{size}x{size}: {} positions", samples.len()));
    let mut state = resume(&args)?;

    let style = ProgressStyle::with_template("training {wide_bar} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(args.steps).with_style(style);
    for step in state.header[1]..args.steps {
        let left = (args.steps - step) as f32 / (COOLING * args.steps as f32);
        let pace = ((step + 1) as f32 / WARM_UP_STEPS).min(left).min(1.0);
        let (sparsity, seed) = (left.powi(2).clamp(LAST_SPARSITY, 1.0), args.seed << 32 | step);
        state.descend(&gradient(&state.parameters.rounded(), &data, sparsity, seed), pace);
        state.header[1] = step + 1;
        bar.set_position(step + 1);
        if (step + 1) % CHECKPOINT_EVERY == 0 || step + 1 == args.steps {
            replace(&args.checkpoint, bytemuck::bytes_of(&state))?;
            let losses = measure(&state.parameters.rounded(), &held_out);
            bar.suspend(|| println!("step {}, held out:{losses}", step + 1));
        }
    }
    bar.finish_and_clear();
    agreement::check(&state.parameters.rounded(), &args.held_out)?;
    replace(&args.out, bytemuck::bytes_of(&state.parameters.quantised()))
}

/// Positions, by board size.
type Data = BTreeMap<usize, Vec<Sample>>;

fn load(shards: &[PathBuf]) -> Result<Data> {
    let mut data = Data::new();
    for shard in shards {
        read_shard(shard, |_, sample| data.entry(sample.size).or_default().push(sample))
            .with_context(|| format!("cannot read {}", shard.display()))?;
    }
    Ok(data)
}

fn resume(args: &Args) -> Result<State> {
    let mut state = State::zeroed();
    if args.checkpoint.exists() {
        let (bytes, name) = (fs::read(&args.checkpoint)?, args.checkpoint.display());
        ensure!(bytes.len() == size_of::<State>(), "{name} is not a checkpoint of this network");
        bytemuck::bytes_of_mut(&mut state).copy_from_slice(&bytes);
        ensure!(state.header[0] == args.seed, "{name} was made with seed {}", state.header[0]);
    } else {
        state.header[0] = args.seed;
        state.parameters = Parameters::random(&mut Xoshiro256PlusPlus::seed_from_u64(args.seed));
    }
    Ok(state)
}

/// The mean gradient over the batch that `seed` draws.
fn gradient(parameters: &Parameters, data: &Data, sparsity: f32, seed: u64) -> Parameters {
    let part = |(index, &(size, count)): (usize, &(usize, usize))| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.wrapping_mul(8) + index as u64);
        let (mut tower, mut sum) = (Tower::new(size), Box::new(Parameters::zeroed()));
        for _ in 0..count {
            let sample = &data[&size][rng.random_range(0..data[&size].len())];
            let answer = Answer::new(parameters, &mut tower, sample, rng.random_range(0..8));
            answer.backward(parameters, &mut tower, sample, sparsity, &mut sum);
        }
        sum
    };
    let share = 1.0 / BATCH.iter().map(|&(_, count)| count).sum::<usize>() as f32;
    let mut mean = Parameters::zeroed();
    for sum in BATCH.par_iter().enumerate().map(part).collect::<Vec<_>>() {
        mean.flat_mut().iter_mut().zip(sum.flat()).for_each(|(mean, sum)| *mean += sum * share);
    }
    mean
}

/// The mean losses for each size, as text.
fn measure(parameters: &Parameters, data: &Data) -> String {
    let mut text = String::new();
    for (&size, samples) in data {
        let (mut tower, mut sums) = (Tower::new(size), [0.0; loss::NAMES.len()]);
        for sample in samples {
            let losses = Answer::new(parameters, &mut tower, sample, 0).losses(&tower, sample);
            sums = std::array::from_fn(|term| sums[term] + losses[term]);
        }
        text += &format!(" [{size}x{size}]");
        for (name, sum) in loss::NAMES.iter().zip(sums) {
            text += &format!(" {name} {:.4}", sum / samples.len() as f32);
        }
    }
    text
}

/// Writes a file whole or not at all.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes).with_context(|| format!("cannot write {}", partial.display()))?;
    Ok(fs::rename(partial, path)?)
}
