//! `endure GAMES`: plays that many fast games of every kind, and counts them.

use anyhow::{Context, Result};
use rayon::prelude::*;
use std::collections::BTreeMap;

fn main() -> Result<()> {
    let games: u64 = std::env::args().nth(1).context("say how many games")?.parse()?;
    let played =
        (0..games).into_par_iter().map(fuzz::endurance::play).collect::<Result<Vec<_>>>()?;
    let mut totals = BTreeMap::<_, [usize; 2]>::new();
    for (game, moves) in played {
        let total = totals.entry(game).or_default();
        *total = [total[0] + 1, total[1] + moves];
    }
    totals
        .iter()
        .for_each(|(game, [games, moves])| println!("{game}: {games} games, {moves} moves"));
    Ok(())
}
