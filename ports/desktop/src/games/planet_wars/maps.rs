//! Reads or generates the maps for a run.

use super::bot::start_bot;
use crate::system::{
    files, seeds,
    settings::{Settings, allocate},
};
use anyhow::{Context, Result, ensure};
use plyweight::{
    Error, Side,
    planet_wars::{Bot, MAX_PLANETS, MAX_TRIP, Planet, State, random_map},
};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The most maps in a folder.
const LIMIT: usize = 10_000;

#[derive(Clone)]
pub struct Map {
    pub name: String,
    pub planets: Vec<Planet>,
}

/// The maps that were read from files. If there are none, each game gets a generated map.
pub struct Maps(Vec<Map>);

/// Allocates a state that is large enough for any map.
pub fn largest_state() -> Result<State<'static>> {
    Ok(State::new(allocate(State::memory_needed(MAX_PLANETS as u8, MAX_TRIP) as u32)?))
}

impl Map {
    fn read(path: &Path) -> Result<Map> {
        let mut state = largest_state()?;
        state.read(files::read_text(path)?)?;
        ensure!(state.fleets().next().is_none(), "a map has no fleets");
        ensure!(state.outcome().is_none(), "each side needs a planet");
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(Map { name, planets: state.planets().collect() })
    }

    pub fn state(&self) -> Result<State<'static>> {
        let mut state = largest_state()?;
        state.set(self.planets.iter().copied(), [].into_iter())?;
        Ok(state)
    }
}

impl Maps {
    /// Reads a file, or every `.txt` file of a folder.
    pub fn new(path: Option<&Path>) -> Result<Maps> {
        let Some(path) = path else { return Ok(Maps(Vec::new())) };
        let mut paths = vec![path.to_owned()];
        if path.is_dir() {
            let is_map = |path: &PathBuf| {
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
                    && path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] != b'.')
            };
            let entries = fs::read_dir(path).with_context(files::cannot("read", path))?;
            let entries = entries.flatten().map(|entry| entry.path());
            paths = entries.filter(is_map).take(LIMIT + 1).collect();
            ensure!(
                (1..=LIMIT).contains(&paths.len()),
                "{} must hold from 1 to {LIMIT} .txt maps",
                path.display()
            );
            paths.sort();
        }
        let read = |path: &PathBuf| Map::read(path).with_context(files::cannot("read", path));
        paths.iter().map(read).collect::<Result<_>>().map(Maps)
    }

    /// Fails unless a bot with these settings has the memory for every map.
    pub fn check(&self, settings: &Settings) -> Result<()> {
        let need = |map: &Map| {
            Ok(Bot::memory_needed(map.planets.len() as u8, map.state()?.longest_trip()))
        };
        let needs = self.0.iter().map(need).collect::<Result<Vec<u32>>>()?;
        let needed = needs.into_iter().max().unwrap_or(Bot::memory_needed(30, 30));
        let given = settings.level.memory;
        ensure!(needed <= given, Error::TooLittleMemory { needed, given });
        start_bot(settings, 0).map(drop)
    }

    /// Identifies these maps in a run's plan. `None` for generated maps.
    pub fn fingerprint(&self) -> Option<String> {
        let lines = self.0.iter().flat_map(|map| &map.planets).map(Planet::to_string);
        let hash = seeds::fingerprint(lines.flat_map(String::into_bytes).map(u64::from));
        (!self.0.is_empty()).then(|| format!("{} maps, {hash}", self.0.len()))
    }

    /// Picks the map for the game of a pair in which player A has `side`. The two games get
    /// different maps, because on one symmetric map they would be mirror images. A plays every map
    /// with each side before any map repeats.
    pub fn choose(&self, round: u64, side: Side) -> Map {
        let (count, second) = (self.0.len() as u64, side.index() as u64);
        match round.wrapping_add(second * count / 2).checked_rem(count) {
            Some(index) => self.0[index as usize].clone(),
            None => {
                let seed = round.wrapping_mul(2) + second;
                Map { name: format!("generated map {seed}"), planets: random_map(seed).collect() }
            }
        }
    }
}
