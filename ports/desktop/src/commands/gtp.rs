//! `plyweight gtp`.

use crate::{
    pipe::{self, Desktop, Protocol},
    settings::{CONDUCT, Flags, MEMORY_LIMIT, allocate},
    table::Title,
};
use anyhow::Result;
use plyweight::{Player, Setup, gtp::Gtp, host::Next};

/// The longest command, in bytes.
const LINE: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(long, value_enum, default_value = "go", ignore_case = true)]
    game: Title,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let (game, settings) = (args.game.game()?, args.flags.settings()?);
    // The system backs only the pages that are touched, so `plyweight-set memory` has room for free.
    let mut player = Player::start(
        allocate(MEMORY_LIMIT)?,
        Setup::new(game),
        settings.level,
        settings.seed_or_random(),
    )?;
    settings.apply(&mut player)?;
    let mut gtp = Gtp::<LINE>::new(player);
    for (name, value) in args.flags.given() {
        if CONDUCT.contains(&name) {
            gtp.set(name, value).map_err(|error| anyhow::anyhow!("{error}"))?;
        }
    }

    pipe::serve(&mut gtp)
}

impl Protocol for Gtp<'_, LINE> {
    fn push(&mut self, byte: u8) -> bool {
        self.push(byte)
    }

    fn end_input(&mut self) {
        self.end_input();
    }

    fn poll(&mut self, host: &mut Desktop) -> Result<Next> {
        Ok(self.poll(host))
    }
}
