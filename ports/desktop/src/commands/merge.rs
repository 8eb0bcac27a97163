//! `plyweight merge`.

use crate::matches::{report::print_report, store::Store, tally::Tally};
use anyhow::{Context, Result, ensure};
use std::{collections::BTreeSet, path::PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The folders of one match's shards
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// Also copy the games into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Fail unless games 1 to N are all there, so that an unfinished shard is noticed
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Write only JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let stores =
        args.folders.iter().map(|folder| Store::open(folder)).collect::<Result<Vec<_>>>()?;
    // The newest format has the most fields, so every folder is compared with that plan.
    let newest = stores.iter().rev().max_by_key(|store| store.plan.format);
    let plan = &newest.context("name a folder")?.plan;
    ensure!(plan.kind == "match" && plan.players.len() == 2, "only matches can be merged");
    stores.iter().try_for_each(|store| store.plan.check_same(plan, &store.folder))?;
    let out = args.out.as_deref().map(|folder| Store::new(folder, plan.clone())).transpose()?;
    out.iter().try_for_each(Store::claim)?;

    // A game that is in several folders counts once. The first folder's version is used.
    let (mut numbers, mut tally) = (BTreeSet::new(), Tally::default());
    let sources = stores.iter().map(|store| (store, out.as_ref()));
    for (store, destination) in out.iter().map(|out| (out, None)).chain(sources) {
        for name in store.game_names()? {
            let name = name?;
            if let Ok(number) = name.trim_start_matches("game-").parse::<u32>()
                && !numbers.contains(&number)
                && let Some(mut game) = store.load(&name)?
            {
                if let Some(destination) = destination {
                    game = store.copy(&name, game, destination)?;
                }
                numbers.insert(number);
                tally.add(number, game.into());
            }
        }
    }
    if let Some(absent) = (1..=args.games.unwrap_or(0)).find(|number| !numbers.contains(number)) {
        anyhow::bail!("game {absent} is missing, and only {} are there", numbers.len());
    }
    let missing = numbers.last().map_or(0, |&last| last as usize).saturating_sub(numbers.len());
    if missing > 0 {
        eprintln!("notice: {missing} games are missing; a shard is absent or unfinished");
    }
    print_report(plan, tally, None, args.json)
}
