//! `plyweight uci`.

use crate::system::{
    pipe::{self, DesktopHost, Protocol},
    settings::{Flags, MEMORY_LIMIT},
};
use anyhow::Result;
use plyweight::{GameName, Player, Setup, host::Next, uci::Uci};

#[derive(clap::Args)]
#[command(after_help = "With no level or search, it uses all of its time, 16 MiB and its book.")]
pub struct Args {
    #[command(flatten)]
    flags: Flags,
}

struct Engine(Uci, Player<'static>);

/// Starts the atomic chess player that `uci` and `fics` use. `lag` is in milliseconds.
pub fn player(flags: &Flags, lag: u32) -> Result<Player<'static>> {
    let settings =
        flags.settings_or(&[("search", "alphabeta"), ("memory", "16MiB"), ("book", "on")])?;
    let (setup, seed) = (Setup::new(GameName::Atomic), settings.seed_or_random());
    let mut player = settings.start(setup, MEMORY_LIMIT, seed)?;
    player.set_lag(lag);
    settings.apply(&mut player).map(|()| player)
}

pub fn run(args: &Args) -> Result<()> {
    let mut player = player(&args.flags, 10)?;
    pipe::serve(&mut Engine(Uci::new(&mut player), player))
}

impl Protocol for Engine {
    fn push(&mut self, byte: u8) -> bool {
        self.0.push(byte)
    }

    fn end_input(&mut self) {
        self.0.end_input();
    }

    fn poll(&mut self, host: &mut DesktopHost) -> Result<Next> {
        let next = self.0.poll(&mut self.1, host);
        host.touch_new_memory(&mut self.1);
        Ok(next)
    }
}
