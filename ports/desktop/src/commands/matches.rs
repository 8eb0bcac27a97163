//! `plyweight match`.

use crate::contest::{
    Entrant, Fixture, Options, Played, Report, Sprt, Store, Venue, derive_seed, parse_clock,
    progress_bar,
};
use anyhow::{Context, Result};
use plyweight::Side;
use rayon::prelude::*;
use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

pub const PLAYER_HELP: &str = "A player is one of:
  level=micro, search=lookahead,playouts=500,depth=4   this engine, with the names of its flags
  gtp:COMMAND                                          a program; {seed} is filled in for each game
  uci:COMMAND, uci:nodes=5000:COMMAND                  a chess program, with or without a limit
  planet-wars:COMMAND                                  a Planet Wars bot
  human, human:untimed                                 you";

#[derive(clap::Args)]
#[command(after_help = PLAYER_HELP)]
pub struct Args {
    /// The player whose score is reported
    a: String,
    /// Its opponent
    b: String,
    /// How many games. They come in pairs, with one opening and the colours swapped. In Planet
    /// Wars each has its own map
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Each side's time: 64s, 60s+1s, 10m+5x30s (Japanese) or 10m+25/5m (Canadian) [default: none].
    /// In Planet Wars, its time for each turn [default: 1s]
    #[arg(long)]
    clock: Option<String>,
    /// Stop once A is shown to be the one or the other number of Elo stronger, such as 0,30
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// Play only share K of N, counting from 1. All shares need the same --seed
    #[arg(long, value_name = "K/N", value_parser = shard, requires = "seed")]
    shard: Option<(u32, u32)>,
    #[command(flatten)]
    options: Options,
}

fn shard(text: &str) -> Result<(u32, u32)> {
    let numbers = text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
    numbers
        .filter(|&(k, n)| (1..=n).contains(&k))
        .context("expected K/N with K from 1 to N, such as 2/8")
}

/// The games so far.
struct Standing {
    games: BTreeMap<u32, Played>,
    sprt: Option<Sprt>,
    /// The test takes pairs in order, so that it stops at the same one on any number of threads.
    pairs_tested: u32,
}

impl Standing {
    fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict().is_some())
    }

    fn add(&mut self, number: u32, game: Played) {
        self.games.insert(number, game);
        while !self.is_decided()
            && let Some(sprt) = &mut self.sprt
            && let [Some(first), Some(second)] =
                [1, 2].map(|n| self.games.get(&(2 * self.pairs_tested + n)))
        {
            sprt.add((first.a_score + second.a_score) / 2.0);
            self.pairs_tested += 1;
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (options, venue) = (&args.options, &Venue::new(&args.options)?);
    let entrants = [Entrant::parse(&args.a, venue)?, Entrant::parse(&args.b, venue)?];
    let control = args.clock.as_deref().map(parse_clock).transpose()?;
    venue.check(control)?;
    let store = Store::for_run(
        "match",
        options,
        venue,
        &[args.a.clone(), args.b.clone()],
        args.clock.as_deref(),
    )?;
    options.start_threads(&entrants)?;

    let (share, shares) = args.shard.unwrap_or((1, 1));
    let indices = (0..args.games).filter(|index| index / 2 % shares == share - 1);
    let bar = progress_bar(indices.clone().count(), &entrants)?;
    let standing =
        Mutex::new(Standing { games: BTreeMap::new(), sprt: args.sprt, pairs_tested: 0 });
    let lock = || standing.lock().unwrap_or_else(PoisonError::into_inner);
    indices.take_while(|_| !lock().is_decided()).par_bridge().try_for_each(|index| {
        let fixture = Fixture {
            venue,
            entrants: entrants.each_ref(),
            a_side: Side::BOTH[index as usize % 2],
            seed: derive_seed(store.plan.seed, (index / 2).into()),
            round: store.plan.seed.wrapping_add((index / 2).into()),
            control,
            timeout: options.timeout,
        };
        let game = store.obtain(&format!("game-{:06}", index + 1), &fixture)?;
        let mut standing = lock();
        standing.add(index + 1, game);
        if !bar.is_hidden() && (index < 2000 || index % 100 == 0) {
            let [wins, losses, draws] = Report::tally(&standing.games);
            bar.set_message(format!("+{wins} -{losses} ={draws}"));
        }
        bar.inc(1);
        anyhow::Ok(())
    })?;
    bar.finish_and_clear();

    let mut standing = lock();
    if standing.is_decided() {
        let last = 2 * standing.pairs_tested;
        standing.games.retain(|&number, _| number <= last);
    }
    Report { plan: &store.plan, games: &standing.games, sprt: standing.sprt }.print(options.json);
    Ok(())
}
