//! The arguments of `plyweight fics`.

use crate::system::{settings::Flags, time::parse_time};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "A password comes from FICS_PASSWORD or --password-file. The protocol is not encrypted."
)]
pub struct Args {
    /// The server's host name or address
    pub host: String,
    #[arg(long, default_value_t = 5000)]
    pub port: u16,
    /// The name to log in with
    #[arg(long, value_name = "NAME", default_value = "guest")]
    pub handle: String,
    /// A file whose first line is the password
    #[arg(long, value_name = "FILE")]
    pub password_file: Option<PathBuf>,
    /// The main time of the games to seek, in minutes
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub minutes: u16,
    /// The increment of the games to seek, in seconds
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub increment: u16,
    /// Seek rated games, which needs an account
    #[arg(long)]
    pub rated: bool,
    /// After each move, tell the opponent the search's depth, nodes and score
    #[arg(long)]
    pub report: bool,
    /// Leave after this many games [default: never]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub games: Option<u32>,
    /// How long to wait for the opponent's first move before aborting the game
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = parse_time)]
    pub first_move: u32,
    /// How long to wait before reconnecting. Each failure doubles the wait, up to 5 minutes
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_time)]
    pub retry: u32,
    #[command(flatten)]
    pub flags: Flags,
}
