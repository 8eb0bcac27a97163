//! Refereed games between built-in players, outside programs and people.

mod built_in;
mod entrant;
mod openings;
mod outside;
mod person;
mod process;
mod referee;
mod report;
mod seat;
mod stats;
mod store;
mod time_control;
mod uci;
mod venue;

pub use entrant::Entrant;
pub use openings::Openings;
pub use process::Process;
pub use report::Report;
pub use seat::{Fault, Seats, forfeit};
pub use stats::Sprt;
pub use store::{Played, Store};
pub use time_control::{describe_time, parse_clock, parse_time};
pub use venue::{Finished, Fixture, TURN_TIMES, Venue};

use crate::table::Choice;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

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

/// All that decides a run's games. A folder holds the games of one plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub format: u32,
    /// `match` or `tournament`.
    pub kind: String,
    #[serde(flatten)]
    pub choice: Choice,
    pub players: Vec<String>,
    pub clock: Option<String>,
    pub opening: u8,
    /// The fingerprint of the list of openings, or of the maps.
    pub openings: Option<String>,
    pub seed: u64,
}

impl Options {
    /// Starts the threads, and makes sure that no program outlives this one. A person plays one
    /// game at a time.
    pub fn start_threads(&self, entrants: &[Entrant]) -> Result<()> {
        let threads = if entrants.iter().any(Entrant::is_person) { Some(1) } else { self.threads };
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.map_or(0, usize::from))
            .build_global()?;
        process::stop_all_on_signal()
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
