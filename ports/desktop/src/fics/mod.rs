//! `plyweight fics`: a bot for servers that speak the Free Internet Chess Server's dialect.

mod lines;
mod session;
mod wire;

use crate::{commands::uci, console::say, contest::parse_time, files, settings::Flags};
use anyhow::{Context, Result, bail, ensure};
use session::{Parting, Session};
use std::{path::PathBuf, thread::sleep, time::Duration};
use wire::Wire;

const PASSWORD: &str = "FICS_PASSWORD";
/// Milliseconds that a move is taken to spend on the network.
const LAG: u32 = 100;
const LONGEST_WAIT: Duration = Duration::from_secs(300);

#[derive(clap::Args)]
#[command(
    after_help = "A password comes from FICS_PASSWORD or --password-file. The protocol is not encrypted."
)]
pub struct Args {
    /// The server
    host: String,
    #[arg(long, default_value_t = 5000)]
    port: u16,
    /// The name to log in with
    #[arg(long, value_name = "NAME", default_value = "guest")]
    handle: String,
    /// A file whose first line is the password
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// The minutes of the games that it seeks
    #[arg(long, value_name = "N", default_value_t = 3)]
    minutes: u16,
    /// Their increment, in seconds
    #[arg(long, value_name = "N", default_value_t = 0)]
    increment: u16,
    /// Seek rated games, which needs an account
    #[arg(long)]
    rated: bool,
    /// Tell the opponent its depth, nodes and score after each move
    #[arg(long)]
    report: bool,
    /// Leave after this many games [default: never]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// How long it waits for the opponent's first move
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = parse_time)]
    first_move: u32,
    /// The first wait before it reconnects. Each failure doubles it, up to 5 minutes
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_time)]
    retry: u32,
    #[command(flatten)]
    flags: Flags,
}

fn password(args: &Args) -> Result<Option<String>> {
    let read = |path: &PathBuf| {
        files::read_text(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let text = args.password_file.as_ref().map(read).transpose()?.or(std::env::var(PASSWORD).ok());
    let password = text
        .as_deref()
        .and_then(|text| text.lines().next())
        .map(str::trim)
        .filter(|line| !line.is_empty());
    ensure!(
        password.is_none_or(|line| !line.contains(char::is_control)),
        "the password has a control character"
    );
    Ok(password.map(str::to_owned))
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(lines::is_handle(&args.handle), "a handle is 3 to 17 letters");
    ensure!(!args.rated || args.handle != "guest", "--rated needs an account: see --handle");
    let (password, mut player) = (password(args)?, uci::player(&args.flags, LAG)?);
    let first_wait = Duration::from_millis(args.retry.into());
    let (mut wait, mut played) = (first_wait, 0);
    loop {
        let began = std::time::Instant::now();
        let parting = Wire::connect(&args.host, args.port).and_then(|wire| {
            Session::new(args, wire, &mut player, &mut played).run(password.as_deref())
        });
        let reason = match parting {
            Ok(Parting::Done) => return Ok(()),
            Ok(Parting::Refused(reason)) => bail!(reason),
            Err(error) => error,
        };
        wait = if began.elapsed() > LONGEST_WAIT { first_wait } else { wait };
        say!("No connection: {reason}. Trying again in {wait:?}.");
        sleep(wait);
        wait = (2 * wait).min(LONGEST_WAIT);
    }
}
