//! Instructions under emulation. They are not cycles, and not a real board's time.

use crate::{
    build::{firmware::Image, port::BOARD_GAMES},
    desktop,
    emulate::{
        emulator::Time,
        gtp::{Client, duel},
        planets, wasm4,
    },
    tasks::{arguments::Bench, target::Target},
};
use anyhow::{Result, ensure};
use plyweight::planet_wars::TURNS;
use std::process::Command;

/// Cortex-M0 instructions for a light 9x9 playout, with its share of the AMAF table's upkeep.
const PLAYOUT_BUDGET: u64 = 50_000;
/// Cortex-M0 instructions a move.
const LEVEL_BUDGETS: [(&str, u64); 2] =
    [("level=micro", 50_000_000), ("level=pocket", 500_000_000)];

const PLANETS: &str = "game=planet-wars,level=pocket";

/// Runs `script` on an image. Returns the instruction count of each command that searched.
fn count(image: &Image, script: impl FnOnce(&mut Client) -> Result<()>) -> Result<Vec<u64>> {
    let (mut gtp, emulator) = Client::emulated(image, Time::Instructions)?;
    script(&mut gtp)?;
    Ok(gtp
        .finish(emulator, "answered in")?
        .iter()
        .map(|microseconds| 1000 * microseconds)
        .collect())
}

/// Instructions per playout, from the cost of 2,000 extra playouts on the first move.
fn playout(image: &Image) -> Result<u64> {
    let answers = count(image, |gtp| {
        for playouts in [100, 2100] {
            gtp.set(&format!("search=amaf,seed=1,playouts={playouts}"))?;
            gtp.ask("reg_genmove b")?;
        }
        Ok(())
    })?;
    Ok((answers[1] - answers[0]) / 2000)
}

/// Instructions per network evaluation, from the cost of a second evaluation in each position of
/// two games. The figure includes preparing the inputs and updating the search tree.
fn evaluation(image: &Image) -> Result<u64> {
    let answers = count(image, |gtp| {
        for seed in 1..=2 {
            gtp.set(&format!("level=club,seed={seed},resign=off"))?;
            gtp.ask("clear_board")?;
            for colour in ["b", "w"].iter().cycle().take(50) {
                for (nodes, command) in [(2, "reg_genmove"), (1, "reg_genmove"), (1, "genmove")] {
                    gtp.set(&format!("nodes={nodes}"))?;
                    gtp.ask(&format!("{command} {colour}"))?;
                }
            }
        }
        Ok(())
    })?;
    // A pass or a forced move is not searched.
    let differences = answers.chunks(3).map(|three| three[0].saturating_sub(three[1]));
    Ok(mean(&differences.filter(|&difference| difference > 100_000).collect::<Vec<_>>()))
}

/// The instruction count of each move that `player` makes against the same settings on the desktop.
/// A player that does not fit a micro:bit runs on the same core with more emulated RAM.
pub fn moves(target: Target, player: &str, games: u64) -> Result<Vec<u64>> {
    let usual = target.emulated()?;
    if player.contains("planet-wars") {
        ensure!(player == PLANETS, "Planet Wars is counted as {PLANETS}");
        let image = if target == Target::Microbit { Image::PLANETS } else { usual };
        let turns = (1..=games).map(|map| Ok(planets::replay(&image, map, TURNS)?.0));
        return Ok(turns.collect::<Result<Vec<_>>>()?.concat());
    }
    if player.contains("game=four") {
        // The desktop program lacks the example's game, so a second board is the opponent.
        ensure!(target == Target::Microbit, "Connect Four is counted on the microbit");
        let (mut opponent, _emulator) = Client::emulated(&Image::FOUR, Time::Real)?;
        return count(&Image::FOUR, |gtp| {
            gtp.set(player).and(opponent.set(player))?;
            (1..=games).try_for_each(|seed| duel([&mut *gtp, &mut opponent], seed).map(drop))
        });
    }
    let fits = || {
        Client::emulated(&usual, Time::Real)
            .is_ok_and(|(mut gtp, _emulator)| gtp.set(player).is_ok())
    };
    let image = if target != Target::Microbit || fits() { usual } else { Image::ROOMY };
    count(&image, |gtp| {
        gtp.set(player)?;
        let (mut opponent, _process) = Client::spawn(Command::new(desktop()?).arg("gtp"))?;
        opponent.set(player)?;
        (1..=games).try_for_each(|seed| duel([&mut *gtp, &mut opponent], seed).map(drop))
    })
}

pub fn mean(counts: &[u64]) -> u64 {
    counts.iter().sum::<u64>() / counts.len().max(1) as u64
}

fn report_carts(games: u32) -> Result<()> {
    println!("| Cart | Moves | Most frames a reply | Most fuel a frame | Longest frame in wasmi |");
    println!("|---|--:|--:|--:|--:|");
    for game in BOARD_GAMES.split(',') {
        let wasm4::Figures { fuel, frame_time, frames, moves, .. } = wasm4::play(game, games)?;
        println!("| {game} | {moves} | {frames} | {fuel} | {frame_time:.1?} |");
        ensure!(
            fuel <= wasm4::FUEL_BUDGET && frames <= wasm4::FRAME_BUDGET,
            "the {game} cart is over budget"
        );
    }
    Ok(())
}

pub fn report(args: &Bench) -> Result<()> {
    if args.target == Target::Wasm4 {
        return report_carts(args.games.try_into()?);
    }
    let is_m0 = args.target == Target::Microbit;
    if args.player.is_none() {
        let playout = playout(&args.target.emulated()?)?;
        println!("light 9x9 playout: {playout} instructions");
        println!("network evaluation: {} instructions", evaluation(&args.target.emulated()?)?);
        ensure!(
            !is_m0 || playout <= PLAYOUT_BUDGET,
            "a playout is over its budget of {PLAYOUT_BUDGET}"
        );
    }
    let every_game =
        || BOARD_GAMES.split(',').map(|game| format!("game={game},level=micro")).collect();
    for player in args.player.clone().map_or_else(every_game, |player| vec![player]) {
        let counts = moves(args.target, &player, args.games)?;
        let (mean, most) = (mean(&counts), counts.iter().max().unwrap_or(&0));
        println!(
            "{player}: {mean} instructions a move over {} moves, and at most {most}",
            counts.len()
        );
        for (level, budget) in LEVEL_BUDGETS {
            ensure!(
                !is_m0 || !player.ends_with(level) || mean <= budget,
                "{player} is over its budget of {budget}"
            );
        }
    }
    Ok(())
}
