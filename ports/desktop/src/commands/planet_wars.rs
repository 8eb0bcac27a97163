//! `plyweight planet-wars`.

use crate::{
    games::planet_wars::bot::start_bot,
    system::{
        pipe::{self, DesktopHost, Protocol},
        settings::Flags,
    },
};
use anyhow::Result;
use plyweight::{host::Next, planet_wars::Session};

#[derive(clap::Args)]
#[command(after_help = "With no level or search, it plays at max. A turn takes under a second, \
    unless --time says otherwise.")]
pub struct Args {
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let mut settings = args.flags.settings_or(&[("level", "max")])?;
    if args.flags.given().iter().all(|&(name, _)| name != "time") {
        settings.level.time = Some(1000);
    }
    pipe::serve(&mut Session::new(start_bot(&settings, settings.seed_or_random())?))
}

impl Protocol for Session<'_> {
    fn push(&mut self, byte: u8) -> bool {
        Session::push(self, byte)
    }

    fn end_input(&mut self) {
        Session::end_input(self);
    }

    fn poll(&mut self, host: &mut DesktopHost) -> Result<Next> {
        Ok(Session::poll(self, host)?)
    }
}
