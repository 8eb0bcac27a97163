//! `plyweight merge`.

use crate::contest::{Report, Store};
use anyhow::{Context, Result, ensure};
use std::{collections::BTreeMap, path::PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The folders of one match's shards
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// Also copy the games into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Fail unless this many games are there, so that an unfinished shard is noticed
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Write only JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut stores =
        args.folders.iter().map(|folder| Store::open(folder)).collect::<Result<Vec<_>>>()?;
    let plan = stores.first().context("name a folder")?.plan.clone();
    ensure!(plan.kind == "match" && plan.players.len() == 2, "only matches can be merged");
    stores.iter().try_for_each(|store| store.check_plan(&plan))?;
    if let Some(folder) = &args.out {
        stores.insert(0, Store::create(folder, plan.clone())?);
    }

    // A game that was played twice counts once, as the first folder has it.
    let mut games = BTreeMap::new();
    for store in &stores {
        for file in store.game_files()? {
            if let Some(name) = file.strip_suffix(".json")
                && let Ok(number) = name.trim_start_matches("game-").parse::<u32>()
                && let Some(game) = store.load(name)?
            {
                games.entry(number).or_insert(game);
            }
            if args.out.is_some() {
                store.copy(&file, &stores[0])?;
            }
        }
    }
    if let Some(absent) =
        args.games.and_then(|count| (1..=count).find(|number| !games.contains_key(number)))
    {
        anyhow::bail!("game {absent} is missing, and only {} are there", games.len());
    }
    let missing =
        (games.keys().last().map_or(0, |&last| last as usize)).saturating_sub(games.len());
    if missing > 0 {
        eprintln!("notice: {missing} games are missing; a shard is absent or unfinished");
    }
    Report { plan: &plan, games: &games, sprt: None }.print(args.json);
    Ok(())
}
