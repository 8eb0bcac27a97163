//! A run's folder: `plan.json`, and for each finished game its record and `NAME.json`.
//!
//! Each file is written whole or not at all, and a game counts once its JSON is there. So a run
//! can be stopped at any moment, and shards can share a folder.

use super::{Fixture, Options, Plan, Venue};
use crate::{files, settings::random_seed, table::Choice};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

/// The version of the folder's files.
const FORMAT: u32 = 1;
const PLAN: &str = "plan.json";

/// A finished game, as it is stored. Pairs of values are A's, then B's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// `black` or `white`.
    pub a_side: String,
    /// 1, 0.5 or 0.
    pub a_score: f64,
    pub result: String,
    pub reason: String,
    pub moves: Vec<String>,
    pub seconds: [f64; 2],
    /// The moves that each was asked for.
    pub turns: [u32; 2],
}

impl Played {
    /// Whether it was lost on time or by a fault.
    pub fn is_forfeit(&self) -> bool {
        self.result.ends_with(['T', 'F'])
    }
}

pub struct Store {
    pub folder: PathBuf,
    pub plan: Plan,
}

impl Store {
    /// The folder for a run. One that is being resumed supplies the seed, if none is given.
    pub fn for_run(
        kind: &str,
        options: &Options,
        venue: &Venue,
        players: &[String],
        clock: Option<&str>,
    ) -> Result<Store> {
        let resumed =
            options.out.as_deref().filter(|folder| folder.join(PLAN).exists()).map(Store::open);
        let seed = options.seed.or(resumed.transpose()?.map(|store| store.plan.seed));
        let (opening, openings) = venue.starts();
        let plan = Plan {
            format: FORMAT,
            kind: kind.into(),
            choice: Choice {
                size: options.choice.setup().ok().map(|setup| setup.size),
                ..options.choice.clone()
            },
            players: players.to_vec(),
            clock: clock.map(str::to_owned),
            opening,
            openings,
            seed: seed.unwrap_or_else(random_seed),
        };
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let fresh = || Path::new("matches").join(format!("{now}-{}", std::process::id()));
        let store = Store::create(&options.out.clone().unwrap_or_else(fresh), plan)?;
        if options.out.is_none() {
            eprintln!("Games go in {0}. To resume, add: --out {0}", store.folder.display());
        }
        Ok(store)
    }

    /// Makes a folder for a plan, or opens one that has the same plan.
    pub fn create(folder: &Path, plan: Plan) -> Result<Store> {
        if folder.join(PLAN).exists() {
            let store = Store::open(folder)?;
            return store.check_plan(&plan).map(|()| store);
        }
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        write_json(&folder.join(PLAN), &plan)?;
        Ok(Store { folder: folder.into(), plan })
    }

    pub fn open(folder: &Path) -> Result<Store> {
        let path = folder.join(PLAN);
        let format = read_json::<Value>(&path)?["format"].clone();
        ensure!(
            format == FORMAT,
            "{} has format {format}, and this release reads {FORMAT}",
            path.display()
        );
        Ok(Store { folder: folder.into(), plan: read_json(&path)? })
    }

    /// Fails, naming the first difference, unless this folder's games belong to `plan`.
    pub fn check_plan(&self, plan: &Plan) -> Result<()> {
        let (own, other) = (serde_json::to_value(&self.plan)?, serde_json::to_value(plan)?);
        for (name, value) in own.as_object().into_iter().flatten() {
            let folder = self.folder.display();
            ensure!(
                *value == other[name],
                "{folder} holds another run: its {name} is {value}, not {}",
                other[name]
            );
        }
        Ok(())
    }

    pub fn load(&self, name: &str) -> Result<Option<Played>> {
        let path = self.folder.join(format!("{name}.json"));
        let Some(played) = path.exists().then(|| read_json::<Played>(&path)).transpose()? else {
            return Ok(None);
        };
        ensure!(
            [0.0, 0.5, 1.0].contains(&played.a_score),
            "{} has an impossible score",
            path.display()
        );
        Ok(Some(played))
    }

    /// The stored game of that name, or else the fixture, played now and stored.
    pub fn obtain(&self, name: &str, fixture: &Fixture<'_>) -> Result<Played> {
        if let Some(played) = self.load(name)? {
            return Ok(played);
        }
        let (played, (record, extension)) = fixture.play()?;
        write(&self.folder.join(format!("{name}.{extension}")), &record)?;
        write_json(&self.folder.join(format!("{name}.json")), &played)?;
        Ok(played)
    }

    /// The names of its games' files, with every record before any JSON.
    pub fn game_files(&self) -> Result<Vec<String>> {
        let entries = fs::read_dir(&self.folder)?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let mut names = entries.collect::<Result<Vec<String>>>()?;
        names.retain(|name| name.starts_with("game-"));
        names.sort_by_key(|name| (name.ends_with(".json"), name.clone()));
        Ok(names)
    }

    /// Copies one of its files to another folder that lacks it.
    pub fn copy(&self, name: &str, to: &Store) -> Result<()> {
        if to.folder.join(name).exists() {
            return Ok(());
        }
        write(&to.folder.join(name), &fs::read_to_string(self.folder.join(name))?)
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || {
        let bytes = files::read(path)?;
        anyhow::Ok(serde_json::from_slice(
            bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes),
        )?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, &(serde_json::to_string(value)? + "\n"))
}

fn write(path: &Path, contents: &str) -> Result<()> {
    files::replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}
