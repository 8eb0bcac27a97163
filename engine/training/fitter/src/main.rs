//! Fits a game's evaluation to self-play, from nothing, and writes the engine's weights.

mod model;
mod self_play;
mod subject;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use indicatif::ProgressBar;
use model::Model;
use plyweight::{Rng, atomic, loa, othello};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use subject::Subject;

/// Games between two rounds of learning.
const ROUND: u32 = 250;

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    Othello,
    Loa,
    Loaps,
    Atomic,
}

/// Fits a game's evaluation to self-play. The result does not depend on the number of cores
#[derive(Parser)]
struct Args {
    game: Game,
    /// [default: as for the committed weights]
    #[arg(long)]
    games: Option<u32>,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// [default: the engine's own file]
    #[arg(long)]
    out: Option<PathBuf>,
}

/// The model, and its root mean squared error in each round.
fn fit<G: Subject>(setup: &G::Setup, games: u32, seed: u32) -> (Model, Vec<f32>) {
    let (mut model, mut errors, mut rng) = (Model::new::<G>(), Vec::new(), Rng::new(seed.into()));
    let bar = ProgressBar::new(games.into());
    for first in (0..games).step_by(ROUND as usize) {
        let play = |game: u32| {
            self_play::play::<G>(&model, setup, u64::from(seed) << 32 | u64::from(game))
        };
        let mut samples: Vec<_> =
            (first..games.min(first + ROUND)).into_par_iter().flat_map_iter(play).collect();
        (1..samples.len().min(u16::MAX.into()))
            .for_each(|at| samples.swap(at, rng.below(at as u16).into()));
        let mut squares = 0.0;
        for (position, label) in &samples {
            squares += (G::squash(model.evaluate(position)).0 - label).powi(2);
            position.symmetries().for_each(|like| model.learn(&like, *label));
        }
        errors.push((squares / samples.len() as f32).sqrt());
        bar.inc(ROUND.into());
    }
    (model, errors)
}

fn run<G: Subject>(args: &Args, setup: &G::Setup, file: &str) -> Result<()> {
    let (model, errors) = fit::<G>(setup, args.games.unwrap_or(G::GAMES), args.seed);
    for stretch in errors.chunks(errors.len().div_ceil(10).max(1)) {
        println!("error {:.4}", stretch.iter().sum::<f32>() / stretch.len() as f32);
    }
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../src/games").join(file);
    Ok(std::fs::write(args.out.as_ref().unwrap_or(&own), model.bytes::<G>())?)
}

fn main() -> Result<()> {
    let args = Args::parse();
    match args.game {
        Game::Othello => run::<othello::Position>(&args, &(), "othello/weights.bin"),
        Game::Atomic => {
            run::<atomic::Position>(&args, &atomic::Position::START, "atomic/weights.bin")
        }
        Game::Loa => run::<loa::Position>(&args, &loa::Rules::STANDARD, "loa/loa.bin"),
        Game::Loaps => run::<loa::Position>(&args, &loa::Rules::LOAPS, "loa/loaps.bin"),
    }
}

#[test]
fn othello_learns_to_tell_who_is_winning() {
    let (model, _) = fit::<othello::Position>(&(), 1000, 1);
    let games = (0..100).map(|game| self_play::play::<othello::Position>(&model, &(), game));
    // A game's positions come last first, and the last ten are solved.
    let solved = games.filter_map(|positions| positions.get(9).copied());
    let right = solved.filter(|(position, score)| model.evaluate(position) * score > 0.0).count();
    assert!(right > 75, "{right}");
}
