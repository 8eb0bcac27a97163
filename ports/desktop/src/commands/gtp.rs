//! `plyweight gtp`.

use crate::{
    games::args::GameKind,
    system::{
        pipe::{self, DesktopHost, Protocol},
        settings::{Flags, MEMORY_LIMIT, NON_LEVEL_SETTINGS},
    },
};
use anyhow::Result;
use plyweight::{Setup, gtp::Gtp, host::Next};

/// The longest command, in bytes.
const LINE: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(long, value_enum, default_value = "go", ignore_case = true)]
    game: GameKind,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let (game, settings) = (args.game.game()?, args.flags.settings()?);
    // The system maps only the pages that are used, so the room for `plyweight-set memory` is free.
    let mut player = settings.start(Setup::new(game), MEMORY_LIMIT, settings.seed_or_random())?;
    settings.apply(&mut player)?;
    let mut gtp = Gtp::<LINE>::new(player);
    for (name, value) in args.flags.given() {
        if NON_LEVEL_SETTINGS.contains(&name) {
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

    fn poll(&mut self, host: &mut DesktopHost) -> Result<Next> {
        let next = self.poll(host);
        host.touch_new_memory(self.player_mut());
        Ok(next)
    }
}
