//! Refereed games between built-in players, outside programs and people.

mod built_in;
mod entrant;
mod openings;
mod outside;
mod person;
mod plan;
mod referee;
mod report;
mod seat;
mod stats;
mod store;
mod tally;
mod time_control;
mod uci;
mod venue;

pub use entrant::Entrant;
pub use openings::Openings;
pub use plan::Plan;
pub use report::{REPORT_FORMAT, print_report};
pub use seat::{Fault, Seats, forfeit};
pub use stats::Sprt;
pub use store::{Played, Store};
pub use tally::{Summary, Tally};
pub use time_control::{describe_time, parse_clock, parse_time};
pub use venue::{Finished, Fixture, TURN_TIMES, Venue};

use crate::{settings::random_seed, shutdown, table::Choice, threads};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

/// The options that matches and tournaments share.
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub choice: Choice,
    /// Random moves that open each pair of games [default: 2, or 0 with --openings]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=20))]
    opening: Option<u8>,
    /// A list of openings, a line each, such as XOT's. Each pair of games draws one
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// In Planet Wars, a map's file, or a folder of them
    /// [default: generated maps]
    #[arg(long, value_name = "PATH", alias = "map")]
    maps: Option<PathBuf>,
    /// Decides the openings and each player's seed in each game [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The folder for the games. Name it again to resume [default: a new one in matches/]
    #[arg(long, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
    /// Games played at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// How long an outside program may take over a reply that no clock covers [default: 60s, or a
    /// shorter main time down to 10s]. In Planet Wars, its extra time on the first two turns [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub timeout: Option<u32>,
    /// Write only JSON
    #[arg(long)]
    pub json: bool,
}

impl Options {
    /// Starts a run's threads, and opens its folder. `kind` is `match` or `tournament`.
    pub fn start(
        &self,
        kind: &str,
        venue: &Venue,
        entrants: &[Entrant],
        clock: Option<&str>,
    ) -> Result<Store> {
        shutdown::set_resumable();
        // A person plays one game at a time.
        let has_person = entrants.iter().any(Entrant::is_person);
        threads::start_pool(if has_person { Some(1) } else { self.threads })?;

        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let fresh = || Path::new("matches").join(format!("{now}-{}", std::process::id()));
        let folder = self.out.clone().unwrap_or_else(fresh);
        let stored_seed = Store::read_plan(&folder)?.map(|plan| plan.seed);
        let (opening, openings) = venue.starts();
        let size = self.choice.setup().ok().map(|setup| setup.size);
        let plan = Plan {
            format: plan::FORMAT,
            kind: kind.into(),
            choice: Choice { size, ..self.choice.clone() },
            players: entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            clock: clock.map(str::to_owned),
            opening,
            openings,
            seed: self.seed.or(stored_seed).unwrap_or_else(random_seed),
            timeout: self.timeout.map(describe_time),
            books: entrants.iter().map(Entrant::book_fingerprint).collect(),
        };
        if self.out.is_none() {
            eprintln!("Games go in {0}. To resume, add: --out {0}", folder.display());
        }
        Store::new(&folder, plan)
    }
}

/// A bar on standard error, unless that is no terminal or a person is using it.
pub fn progress_bar(length: usize, entrants: &[Entrant]) -> Result<ProgressBar> {
    if entrants.iter().any(Entrant::is_person) {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}  {eta} left  {msg}")?;
    Ok(ProgressBar::new(length as u64).with_style(style))
}

/// A seed for one part of a run, by Steele, Lea and Flood's SplitMix64.
pub fn derive_seed(seed: u64, label: u64) -> u64 {
    let mix = |bits: u64| {
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    mix(mix(seed).wrapping_add(label.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}
