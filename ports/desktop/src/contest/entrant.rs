//! Who takes part, as the command line names them.

use super::{
    Venue,
    built_in::BuiltIn,
    outside::Outside,
    person::Person,
    seat::Seat,
    uci::{self, Uci},
};
use crate::{planet_wars::Contestant, settings::Settings, table::Table, terminal::Keyboard};
use anyhow::{Context, Result, bail, ensure};
use plyweight::{GameName, clock::TimeControl};

enum Kind {
    BuiltIn(Settings),
    /// A shell command that speaks GTP, or Planet Wars's protocol.
    Outside(String),
    /// One that speaks UCI, after any limit.
    Uci(String),
    Person {
        timed: bool,
    },
}

pub struct Entrant {
    pub name: String,
    kind: Kind,
}

impl Entrant {
    /// Reads a player, and checks that it can play at this venue.
    pub fn parse(text: &str, venue: &Venue) -> Result<Entrant> {
        let game = if let Venue::Board(table, _) = venue { Some(table.setup().game) } else { None };
        let kind = match text.split_once(':').unwrap_or((text, "")) {
            (protocol @ ("gtp" | "uci" | "planet-wars"), command) => {
                let program = if protocol == "uci" { uci::split(command).1 } else { command };
                ensure!(!program.trim().is_empty(), "{protocol}: needs a command after it");
                match (protocol, game) {
                    ("gtp", Some(_)) | ("planet-wars", None) => Kind::Outside(command.into()),
                    ("uci", Some(GameName::Atomic)) => Kind::Uci(command.into()),
                    ("uci", _) => bail!("uci: needs --game atomic"),
                    ("gtp", _) => bail!("a Planet Wars program is planet-wars:COMMAND"),
                    _ => bail!("planet-wars: needs --game planet-wars"),
                }
            }
            ("human", mode @ ("" | "untimed")) => {
                ensure!(game.is_some(), "only programs play Planet Wars");
                Kind::Person { timed: mode.is_empty() }
            }
            _ => {
                let checked = Settings::parse(text).and_then(|settings| match venue {
                    Venue::Board(table, _) => table.player(&settings, 0).map(|_| settings),
                    Venue::Planets(maps) => maps.check(&settings).map(|()| settings),
                });
                Kind::BuiltIn(checked.with_context(|| format!("bad player {text:?}"))?)
            }
        };
        Ok(Entrant { name: text.into(), kind })
    }

    /// Takes a side in one game of Planet Wars.
    pub fn contestant(&self, seed: u64) -> Result<Contestant<'_>> {
        match &self.kind {
            Kind::BuiltIn(settings) => Ok(Contestant::BuiltIn(settings, seed)),
            Kind::Outside(command) => Ok(Contestant::Outside(seeded(command, seed))),
            _ => bail!("{} cannot play Planet Wars", self.name),
        }
    }

    /// Identifies the contents of the player's book file, if it has one.
    pub fn book_fingerprint(&self) -> Option<String> {
        let Kind::BuiltIn(settings) = &self.kind else { return None };
        let hash = |bytes: &[u8]| bytes.iter().copied().map(u64::from).fold(0, super::derive_seed);
        settings.book_file.map(|bytes| format!("{} bytes, {:016x}", bytes.len(), hash(bytes)))
    }

    pub fn is_person(&self) -> bool {
        matches!(self.kind, Kind::Person { .. })
    }

    /// Sits down for one game. `timeout` is in milliseconds.
    pub fn sit<'a>(
        &self,
        table: &'a dyn Table,
        seed: u64,
        control: Option<TimeControl>,
        timeout: Option<u32>,
    ) -> Result<Box<dyn Seat + 'a>> {
        Ok(match &self.kind {
            Kind::BuiltIn(settings) => Box::new(BuiltIn::new(table, settings, seed, control)?),
            Kind::Outside(command) => {
                Box::new(Outside::new(table, &seeded(command, seed), control, timeout)?)
            }
            Kind::Uci(command) => Box::new(Uci::new(&seeded(command, seed), control, timeout)?),
            &Kind::Person { timed } => {
                Box::new(Person { table, timed, keyboard: Keyboard::get()? })
            }
        })
    }
}

/// Many programs take a seed as a positive C int.
fn seeded(command: &str, seed: u64) -> String {
    command.replace("{seed}", &(seed % 2_000_000_000 + 1).to_string())
}
