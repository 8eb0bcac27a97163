//! `plyweight planet-wars`.

use crate::{
    games::planet_wars::bot::start_bot,
    system::{pipe::Pipe, settings::Flags},
};
use anyhow::Result;
use plyweight::planet_wars::Session;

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
    let mut session = Session::new(start_bot(&settings, settings.seed_or_random())?);
    let mut pipe = Pipe::open()?;
    while pipe.serve(&mut session)? {}
    Ok(())
}
