//! Planet Wars on the desktop: maps, the referee, and two ways to watch a game.

mod game;
mod maps;
mod referee;
mod replay;
mod terminal;

pub use maps::{Map, Maps};
pub use referee::{Commander, Contestant, referee};
pub use terminal::show;

use crate::settings::{Settings, allocate};
use anyhow::{Result, ensure};
use plyweight::planet_wars::Bot;

/// The settings when no level or search is named.
pub const USUAL: [(&str, &str); 2] = [("level", "max"), ("memory", "64KiB")];

pub fn bot(settings: &Settings, seed: u64) -> Result<Bot<'static>> {
    ensure!(!settings.has_own_book(), "Planet Wars has no books");
    Ok(Bot::new(allocate(settings.level.memory)?, settings.level, seed)?)
}
