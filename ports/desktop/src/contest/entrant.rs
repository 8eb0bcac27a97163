//! Who takes part, as the command line names them.

use super::{
    built_in::BuiltIn,
    outside::Outside,
    person::Person,
    seat::{Fault, Seat},
    uci::{self, Uci},
};
use crate::{settings::Settings, table::Table};
use anyhow::{Context, Result, ensure};
use plyweight::{GameName, clock::TimeControl};

enum Kind {
    BuiltIn(Settings),
    /// A shell command that speaks GTP.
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
    /// Reads a player, and checks that a built-in one can play at this table.
    pub fn parse(text: &str, table: &dyn Table) -> Result<Entrant> {
        let kind = if let Some(command) = text.strip_prefix("gtp:") {
            ensure!(!command.trim().is_empty(), "gtp: needs a command after it");
            Kind::Outside(command.into())
        } else if let Some(command) = text.strip_prefix("uci:") {
            ensure!(!uci::split(command).1.trim().is_empty(), "uci: needs a command after it");
            ensure!(table.setup().game == GameName::Atomic, "uci: needs --game atomic");
            Kind::Uci(command.into())
        } else if matches!(text, "human" | "human:untimed") {
            Kind::Person { timed: text == "human" }
        } else {
            let checked = Settings::parse(text).and_then(|s| table.player(&s, 0).map(|_| s));
            Kind::BuiltIn(checked.with_context(|| format!("bad player {text:?}"))?)
        };
        Ok(Entrant { name: text.into(), kind })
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
    ) -> Result<Box<dyn Seat + 'a>, Fault> {
        // Many programs take a seed as a positive C int.
        let seeded =
            |command: &str| command.replace("{seed}", &(seed % 2_000_000_000 + 1).to_string());
        Ok(match &self.kind {
            Kind::BuiltIn(settings) => Box::new(BuiltIn::new(table, settings, seed, control)?),
            Kind::Outside(command) => {
                Box::new(Outside::new(table, &seeded(command), control, timeout)?)
            }
            Kind::Uci(command) => Box::new(Uci::new(&seeded(command), control, timeout)?),
            &Kind::Person { timed } => Box::new(Person { table, timed }),
        })
    }
}
