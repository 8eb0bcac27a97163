//! Fits the Planet Wars planner's constants to self-play with fixed work, on generated maps.

use anyhow::{Context, Result};
use clap::Parser;
use plyweight::{
    Level, Outcome, Progress, Rng, Side,
    planet_wars::{Bot, State, TURNS, Tuning, random_map},
};
use rayon::prelude::*;
use std::{sync::Mutex, time::Instant};

/// A game is stopped once a side has this many times the other's ships and growth.
const DECISIVE: f64 = 1.35;
/// Or else after this many turns, when ships and this many turns of growth decide it.
const LONGEST: (u16, u32) = (90, 20);

/// A player is a list such as nodes=300,threat=0 of a level's settings and the planner's constants
#[derive(Parser)]
struct Args {
    /// The player that the others meet, or with no others the one to fit from
    base: String,
    /// Changes to it, each of which plays a match against it
    others: Vec<String>,
    /// How many, each on its own map
    #[arg(long, default_value_t = 100)]
    games: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How far a game's result moves the constants, in their steps
    #[arg(long, default_value_t = 0.02)]
    rate: f64,
}

type Entrant = (Level, Tuning);

fn entrant(list: &str) -> Result<Entrant> {
    let (mut level, mut tuning) = (Level::POCKET, Tuning::FITTED);
    for pair in list.split(',').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').context("expected NAME=VALUE")?;
        match tuning.knobs().find(|knob| knob.0 == name) {
            Some((_, knob, _)) => *knob = value.parse()?,
            None => level.set(name, value)?,
        }
    }
    Ok((level, tuning))
}

fn play(map: u64, entrants: [&Entrant; 2]) -> Result<Outcome> {
    let mut memory = [(); 3].map(|()| vec![0; 1 << 17]);
    let [own, black, white] = &mut memory;
    let mut bots = [
        Bot::new(&mut black[..], entrants[0].0, map)?,
        Bot::new(&mut white[..], entrants[1].0, !map)?,
    ];
    let mut state = State::new(&mut own[..]);
    state.set(random_map(map), [].into_iter())?;
    let standing = |state: &State<'_>| {
        Side::BOTH.map(|side| {
            let own = state.planets().filter(|planet| planet.owner == Some(side));
            [state.ships(side), own.map(|planet| u32::from(planet.growth)).sum()]
        })
    };
    for turn in 0..LONGEST.0 {
        for ((bot, entrant), side) in bots.iter_mut().zip(entrants).zip(Side::BOTH) {
            bot.set_tuning(&entrant.1);
            bot.set(state.planets(), state.fleets())?;
            bot.think(side, TURNS - turn)?;
            while bot.step(u32::MAX) == Progress::Thinking {}
        }
        for (bot, side) in bots.iter().zip(Side::BOTH) {
            bot.orders().try_for_each(|order| state.launch(side, order))?;
        }
        state.advance();
        let [black, white] = standing(&state);
        let leads =
            |a: [u32; 2], b: [u32; 2]| (0..2).all(|i| f64::from(a[i]) > DECISIVE * f64::from(b[i]));
        if turn > 20 && (leads(black, white) || leads(white, black)) {
            break;
        }
    }
    let [black, white] =
        standing(&state).map(|[ships, growth]| (ships + LONGEST.1 * growth) as i32);
    Ok(Outcome::from_margin(black - white))
}

/// The first entrant's score, from 0 to 1. Maps are symmetric, so each is played from one side.
fn duel(map: u64, [a, b]: [&Entrant; 2]) -> Result<f64> {
    let side = Side::BOTH[map as usize % 2];
    let outcome = play(map, if side == Side::Black { [a, b] } else { [b, a] })?;
    Ok(f64::from(outcome.half_points(side)) / 2.0)
}

/// Spall's simultaneous perturbation: all constants are nudged at once, and move towards the winner.
fn fit(args: &Args, mut base: Entrant) -> Result<()> {
    let values = Mutex::new(Vec::from_iter(base.1.knobs().map(|knob| f64::from(*knob.1))));
    let lock = || values.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    (0..args.games).par_bridge().try_for_each(|round| {
        let (map, now) = (args.seed << 32 | round, lock().clone());
        let (mut rng, mut sides, mut nudges) = (Rng::new(!map), [base; 2], Vec::new());
        let [up, down] = &mut sides;
        for ((up, down), value) in up.1.knobs().zip(down.1.knobs()).zip(now) {
            let nudge = f64::from(up.2) * (2.0 * f64::from(rng.below(2)) - 1.0);
            let least = f64::from(*up.1).min(0.0);
            [*up.1, *down.1] =
                [value + nudge, value - nudge].map(|value| value.max(least).round() as i16);
            nudges.push(nudge);
        }
        let lead = 2.0 * duel(map, [&sides[0], &sides[1]])? - 1.0;
        let mut values = lock();
        values
            .iter_mut()
            .zip(nudges)
            .for_each(|(value, nudge)| *value = (*value + args.rate * lead * nudge).max(0.0));
        if (round + 1) % 100 == 0 || round + 1 == args.games {
            let mut tuning = base.1;
            let fitted = tuning.knobs().zip(values.iter()).filter(|(knob, _)| knob.2 != 0);
            let list = Vec::from_iter(fitted.map(|(knob, value)| format!("{}={value:.0}", knob.0)));
            println!("{}: {}", round + 1, list.join(","));
        }
        Ok(())
    })
}

fn main() -> Result<()> {
    let args = Args::parse();
    let base = entrant(&args.base)?;
    if args.others.is_empty() {
        return fit(&args, base);
    }
    for change in &args.others {
        let (other, start) = (entrant(&format!("{},{change}", args.base))?, Instant::now());
        let maps = (0..args.games).par_bridge().map(|round| args.seed << 32 | round);
        let scores = maps.map(|map| duel(map, [&other, &base])).collect::<Result<Vec<_>>>()?;
        let (count, mean) = (scores.len() as f64, scores.iter().sum::<f64>() / scores.len() as f64);
        let error = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>().sqrt() / count;
        println!(
            "{change}: {:.1}% ± {:.1} in {:.0?}",
            100.0 * mean,
            196.0 * error,
            start.elapsed()
        );
    }
    Ok(())
}
