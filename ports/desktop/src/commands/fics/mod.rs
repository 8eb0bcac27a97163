//! `plyweight fics`, a bot for chess servers that use the Free Internet Chess Server's protocol.

mod args;
mod connection;
mod lines;
mod session;

pub use args::Args;

use super::uci;
use crate::system::{console::say, files};
use anyhow::{Context, Result, bail, ensure};
use session::{Session, SessionEnd};
use std::{path::PathBuf, thread::sleep, time::Duration};

const PASSWORD: &str = "FICS_PASSWORD";
/// The milliseconds allowed for a move to cross the network.
const LAG: u32 = 100;
const LONGEST_WAIT: Duration = Duration::from_secs(300);

fn password(args: &Args) -> Result<Option<String>> {
    let read = |path: &PathBuf| files::read_text(path).with_context(files::cannot("read", path));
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
        let reason = match Session::run(args, &mut player, &mut played, password.as_deref()) {
            Ok(SessionEnd::Done) => return Ok(()),
            Ok(SessionEnd::Refused(reason)) => bail!(reason),
            Err(error) => error,
        };
        wait = if began.elapsed() > LONGEST_WAIT { first_wait } else { wait };
        say!("No connection: {reason}. Trying again in {wait:?}.");
        sleep(wait);
        wait = (2 * wait).min(LONGEST_WAIT);
    }
}
