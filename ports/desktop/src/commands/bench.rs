//! `plyweight bench`.

use crate::{
    games::{adapter::GameAdapter, args::GameArgs, go::GoAdapter},
    system::{
        console::say,
        settings::{Flags, Settings, think},
    },
};
use anyhow::{Context, Result};
use plyweight::{
    GameName, Goal, Playout, Rng, Side,
    go::{Board9, Board13, Board19, Rules},
};
use serde_json::{Value, json};
use std::time::Instant;

const DEFAULT_PLAYOUTS: u32 = 200_000;

#[derive(clap::Args)]
#[command(
    after_help = "With no setting but --playouts [default: 200000] and --seed, it times light \
    Go playouts from the empty board. With any other, or in another game, it times that player over a self-played game."
)]
pub struct Args {
    #[command(flatten)]
    choice: GameArgs,
    /// Write only JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let (settings, setup) = (args.flags.settings()?, args.choice.setup()?);
    let (count, seed) =
        (settings.level.playouts.unwrap_or(DEFAULT_PLAYOUTS), settings.seed_or_random());
    let plain = args.flags.given().iter().all(|(name, _)| matches!(*name, "playouts" | "seed"));
    let rules = || GoAdapter::new(setup).map(|adapter| adapter.rules);
    let figures = match setup.size {
        _ if !plain || setup.game != GameName::Go => {
            whole_game(&*args.choice.adapter()?, &settings, seed)?
        }
        ..=9 => playouts::<Board9>(&rules()?, count, seed),
        10..=13 => playouts::<Board13>(&rules()?, count, seed),
        _ => playouts::<Board19>(&rules()?, count, seed),
    };
    if args.json {
        say!("{figures}");
    } else {
        for (name, value) in figures.as_object().into_iter().flatten() {
            say!("{:<24}{value}", name.replace('_', " "));
        }
    }
    Ok(())
}

fn rounded(value: f64, places: i32) -> f64 {
    (value * 10f64.powi(places)).round() / 10f64.powi(places)
}

fn playouts<G: Playout<Setup = Rules>>(rules: &Rules, count: u32, seed: u64) -> Value {
    let (mut empty, mut rng, cap) = (G::zeroed(), Rng::new(seed), G::length_cap(rules));
    empty.start(rules);
    let (start, mut moves, mut half_points) = (Instant::now(), 0u64, 0u64);
    for _ in 0..count {
        let (mut board, mut length) = (empty, 0);
        while length < cap && !board.is_over() {
            board.play_random(&mut rng);
            length += 1;
        }
        moves += u64::from(length);
        half_points += u64::from(board.adjudicate().half_points(Side::Black));
    }
    let seconds = start.elapsed().as_secs_f64();
    json!({
        "playouts": count,
        "seconds": rounded(seconds, 3),
        "playouts_per_second": (f64::from(count) / seconds) as u64,
        "moves_per_playout": rounded(moves as f64 / f64::from(count), 3),
        "black_wins": rounded(half_points as f64 / 2.0 / f64::from(count), 4),
    })
}

fn whole_game(adapter: &dyn GameAdapter, settings: &Settings, seed: u64) -> Result<Value> {
    let mut player = adapter.player(settings, seed)?;
    let (start, mut simulations, mut nodes) = (Instant::now(), 0u64, 0u64);
    while player.outcome().is_none() && player.record().len() < adapter.move_limit() {
        let mv = think(&mut player, Goal::Move)?.context("there is no move")?;
        simulations += u64::from(player.analysis().stats().simulations);
        nodes += u64::from(player.analysis().stats().nodes);
        player.play(mv)?;
    }
    let (seconds, moves) = (start.elapsed().as_secs_f64(), player.record().len() as f64);
    Ok(json!({
        "moves": player.record().len(),
        "seconds": rounded(seconds, 3),
        "milliseconds_per_move": rounded(1000.0 * seconds / moves, 2),
        "simulations_per_move": rounded(simulations as f64 / moves, 1),
        "simulations_per_second": (simulations as f64 / seconds) as u64,
        "nodes_per_second": (nodes as f64 / seconds) as u64,
        "nodes_per_move": rounded(nodes as f64 / moves, 1),
    }))
}
