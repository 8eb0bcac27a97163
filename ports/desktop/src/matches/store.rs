//! A run's folder. It holds `plan.json`, and for each finished game a record and `NAME.json`.
//!
//! Each file is written whole or not at all, and a game counts once its JSON file exists. The plan
//! and the games' JSON files are never replaced. So a run can be stopped at any moment, and several
//! processes can share a folder without locks, which some network file systems lack.

use super::{
    pairing::{FinishedGame, Pairing},
    plan::{FORMAT, Plan},
    referee,
};
use crate::system::{
    files::{self, Writer, cannot},
    pauses,
};
use anyhow::{Context, Result, ensure};
use plyweight::Side;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

const PLAN: &str = "plan.json";
const RECORD_EXTENSIONS: [&str; 4] = ["sgf", "pgn", "html", "txt"];

/// A finished game, as it is stored. In each pair of values, player A's comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredGame {
    /// `black` or `white`.
    pub a_side: String,
    /// 1, 0.5 or 0.
    pub a_score: f64,
    pub result: String,
    pub reason: String,
    pub moves: Vec<String>,
    pub seconds: [f64; 2],
    /// The number of moves that each player was asked for.
    pub turns: [u32; 2],
}

impl StoredGame {
    fn new(game: FinishedGame, a_side: Side) -> StoredGame {
        let order = [a_side.index(), (!a_side).index()];
        StoredGame {
            a_side: a_side.to_string(),
            a_score: f64::from(game.ending.outcome.half_points(a_side)) / 2.0,
            result: game.ending.result,
            reason: game.ending.reason,
            moves: game.moves,
            seconds: order.map(|side| game.spent[side].as_micros() as f64 / 1e6),
            turns: order.map(|side| game.turns[side]),
        }
    }

    /// Whether the game was lost on time or by a fault.
    pub fn is_forfeit(&self) -> bool {
        self.result.ends_with(['T', 'F'])
    }
}

pub struct Store {
    pub folder: PathBuf,
    pub plan: Plan,
    /// Whether the folder is known to hold this plan.
    is_claimed: AtomicBool,
}

impl Store {
    /// The plan that a folder holds, if it holds one.
    pub fn read_plan(folder: &Path) -> Result<Option<Plan>> {
        let path = folder.join(PLAN);
        let Some(plan) = read_json::<Value>(&path)? else { return Ok(None) };
        ensure!(
            (1..=FORMAT).any(|format| plan["format"] == format),
            "{} has format {}, and this release reads formats up to {FORMAT}",
            path.display(),
            plan["format"]
        );
        serde_json::from_value(plan).with_context(cannot("read", &path))
    }

    /// Opens a folder that already holds a run.
    pub fn open(folder: &Path) -> Result<Store> {
        let plan = Store::read_plan(folder)?
            .with_context(|| format!("{} does not exist", folder.join(PLAN).display()))?;
        Ok(Store { folder: folder.into(), plan, is_claimed: true.into() })
    }

    /// Prepares to use a folder for a plan. Fails if the folder holds any other run's games.
    /// Nothing is written until [`claim`](Store::claim).
    pub fn new(folder: &Path, plan: Plan) -> Result<Store> {
        let store = Store { folder: folder.into(), plan, is_claimed: false.into() };
        store.is_claimed.store(store.holds_plan()?, Ordering::Relaxed);
        Ok(store)
    }

    pub fn is_claimed(&self) -> bool {
        self.is_claimed.load(Ordering::Relaxed)
    }

    /// Makes the folder and writes the plan. Fails if another run has claimed the folder first.
    pub fn claim(&self) -> Result<()> {
        if !self.is_claimed() {
            fs::create_dir_all(&self.folder).with_context(cannot("make", &self.folder))?;
            let (path, plan) = (self.folder.join(PLAN), json_line(&self.plan)?);
            let is_claimed = self.holds_plan()?
                || Writer::new().create(&path, &plan).with_context(cannot("write", &path))?
                || self.holds_plan()?;
            ensure!(is_claimed, "{} exists, but cannot be read", path.display());
            self.is_claimed.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Returns true if the folder holds this plan, and false if it is free. Anything else fails.
    fn holds_plan(&self) -> Result<bool> {
        // Games are looked for first, because a run that is starting writes its plan first.
        let has_games = self.folder.exists() && self.game_names()?.next().transpose()?.is_some();
        let Some(stored) = Store::read_plan(&self.folder)? else {
            ensure!(
                !has_games,
                "{} has games but no {PLAN} to say whose they are; restore it, or use a new folder",
                self.folder.display()
            );
            return Ok(false);
        };
        stored.check_same(&self.plan, &self.folder).map(|()| true)
    }

    /// The names of the finished games, in no particular order.
    pub fn game_names(&self) -> Result<impl Iterator<Item = Result<String>>> {
        let failure = cannot("read", &self.folder);
        let entries = fs::read_dir(&self.folder).with_context(failure)?;
        let name = |entry: fs::DirEntry| {
            let file = entry.file_name().into_string().ok()?;
            file.strip_suffix(".json").filter(|name| name.starts_with("game-")).map(str::to_owned)
        };
        Ok(entries.filter_map(move |entry| entry.map(name).with_context(failure).transpose()))
    }

    fn path(&self, name: &str, extension: &str) -> PathBuf {
        self.folder.join(format!("{name}.{extension}"))
    }

    pub fn load(&self, name: &str) -> Result<Option<StoredGame>> {
        let path = self.path(name, "json");
        let played = read_json::<StoredGame>(&path)?;
        ensure!(
            played.as_ref().is_none_or(|played| [0.0, 0.5, 1.0].contains(&played.a_score)),
            "{} has an impossible score",
            path.display()
        );
        Ok(played)
    }

    /// Returns the stored game with this name. If there is none, it plays and stores the game.
    pub fn load_or_play(&self, name: &str, pairing: &Pairing<'_>) -> Result<StoredGame> {
        if self.is_claimed()
            && let Some(played) = self.load(name)?
        {
            // A resumed run remembers who has got past a first turn.
            if played.turns.iter().all(|&turns| turns > 1) {
                pairing.entrants.iter().for_each(|entrant| entrant.note_finished_turn());
            }
            return Ok(played);
        }
        let has_human = pairing.entrants.iter().any(|entrant| entrant.is_human());
        let ((record, extension), played) = loop {
            let pauses = pauses::count();
            // The claim waits until both players have started. A mistyped command then leaves no
            // plan behind, which would make the folder refuse the corrected command.
            let result = referee::play(pairing, &|| self.claim()).map(|mut game| {
                (std::mem::take(&mut game.record), StoredGame::new(game, pairing.a_side))
            });
            // Clocks and timeouts run on during a pause, so a paused game does not count. A person
            // is asked to play again only if the pause may have caused a forfeit.
            let is_kept = has_human && result.as_ref().is_ok_and(|(_, game)| !game.is_forfeit());
            if is_kept || pauses::count() == pauses {
                break result?;
            }
            eprintln!("The run was paused, so {name} starts again.");
        };
        self.save(name, played, Some((record.as_bytes(), extension)))
    }

    /// Stores a game and its record, and returns the game. If another process has stored a game
    /// with this name, that game is kept and returned instead.
    fn save(
        &self,
        name: &str,
        played: StoredGame,
        record: Option<(&[u8], &str)>,
    ) -> Result<StoredGame> {
        let (writer, path) = (Writer::new(), self.path(name, "json"));
        let mut other_record = None;
        if let Some((record, extension)) = record {
            let path = self.path(name, extension);
            if !writer.create(&path, record).with_context(cannot("write", &path))? {
                other_record = Some((path, record));
            }
        }
        if !writer.create(&path, &json_line(&played)?).with_context(cannot("write", &path))? {
            return self.load(name)?.with_context(cannot("read", &path));
        }
        // Whoever creates the JSON file also decides the record, so that the two always agree.
        if let Some((path, record)) = other_record {
            writer.replace(&path, record).with_context(cannot("write", &path))?;
        }
        Ok(played)
    }

    /// Copies one of this folder's games, with its record, to another folder.
    pub fn copy(&self, name: &str, played: StoredGame, to: &Store) -> Result<StoredGame> {
        for extension in RECORD_EXTENSIONS {
            let path = self.path(name, extension);
            if let Some(record) = optional(fs::read(&path)).with_context(cannot("read", &path))? {
                return to.save(name, played, Some((&record, extension)));
            }
        }
        to.save(name, played, None)
    }
}

/// Turns the error for a missing file into `None`.
fn optional<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let read = || {
        let text = optional(files::read_text(path))?;
        anyhow::Ok(text.as_deref().map(serde_json::from_str).transpose()?)
    };
    read().with_context(cannot("read", path))
}

fn json_line(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok((serde_json::to_string(value)? + "\n").into())
}
