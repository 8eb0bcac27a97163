//! `plyweight book`, which builds an opening book by self-play.
//!
//! One side of each game plays from the book. When it reaches a position that the book lacks, a
//! deep search chooses a move and adds it. If that side then loses, the book moves that it used are
//! searched again with twice the nodes.

use crate::{
    games::{
        adapter::{GameAdapter, legal_moves},
        args::GameArgs,
    },
    matches::progress::progress_bar,
    system::{
        console::say,
        files::{self, Writer},
        seeds::derive_seed,
        settings::{Settings, require_grid, think},
        shutdown, threads,
    },
};
use anyhow::{Context, Result, ensure};
use plyweight::{
    Goal, Move, Outcome, Player, Rng, Side,
    book::{Book, Entry},
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// The version of the work file.
const FORMAT: u32 = 1;
/// The number of games that are played in parallel before the book is updated.
const ROUND: u64 = 16;
/// The most positions that one game adds.
const ADDED: usize = 4;
/// The most times that a position's node limit is doubled.
const DOUBLINGS: u8 = 2;
/// While the game is in the book, one in this many of the opponent's moves is random.
const RANDOM_MOVE_ODDS: u16 = 8;
/// The build stops after this many rounds in a row that add no position.
const FRUITLESS_ROUNDS: u32 = 50;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: GameArgs,
    /// The book to write. Progress is kept in FILE.work, so the same command resumes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of positions to put in the book
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=200_000))]
    positions: u32,
    /// The number of plies at the start of a game that the book covers
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = clap::value_parser!(u16).range(1..=100))]
    plies: u16,
    /// The node limit for a position's first search [default: 300000, or for Go 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    nodes: Option<u32>,
    /// The player that makes the moves outside the book, written as for `match`
    #[arg(long, value_name = "SETTINGS", default_value = "micro")]
    player: String,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write only JSON
    #[arg(long)]
    json: bool,
}

/// A move's signature, and the number of times that its search has been doubled.
type BookMove = (u16, u8);

#[derive(Serialize, Deserialize)]
struct Work {
    format: u32,
    plan: Value,
    games: u64,
    lines: BTreeMap<u32, BookMove>,
}

struct Builder<'a> {
    args: &'a Args,
    adapter: &'a dyn GameAdapter,
    opponent: Settings,
    nodes: u32,
}

impl Builder<'_> {
    fn search(&self, record: &[Move], doublings: u8) -> Result<(Move, Entry)> {
        let settings = Settings::parse(&format!("max,book=off,nodes={}", self.nodes << doublings))?;
        let mut player = self.adapter.player(&settings, self.args.seed)?;
        record.iter().try_for_each(|&mv| player.play(mv))?;
        let mv = think(&mut player, Goal::Move)?.context("there is no move")?;
        Ok((mv, player.board().book_entry(mv).context("this game has no book")?))
    }

    /// Plays one game, and returns the book moves that it adds or changes.
    fn play(&self, game: u64, lines: &BTreeMap<u32, BookMove>) -> Result<Vec<(u32, BookMove)>> {
        let (seed, own) = (derive_seed(self.args.seed, game), Side::BOTH[game as usize % 2]);
        let (mut player, mut rng) = (self.adapter.player(&self.opponent, seed)?, Rng::new(seed));
        let (mut found, mut used) = (Vec::new(), Vec::new());
        while player.outcome().is_none() && player.record().len() < self.adapter.move_limit() {
            let ply = player.record().len();
            let in_book = ply < self.args.plies.into() && found.len() < ADDED;
            let mut given = None;
            if in_book && player.side_to_move() == own {
                let (mv, entry, doublings) = match known(&player, lines) {
                    Some(known) => known,
                    None => {
                        let (mv, entry) = self.search(player.record(), 0)?;
                        found.push((entry.key, (entry.signature, 0)));
                        (mv, entry, 0)
                    }
                };
                if doublings < DOUBLINGS && lines.contains_key(&entry.key) {
                    used.push((ply, doublings));
                }
                given = Some(mv);
            } else if in_book && rng.below(if ply < 2 { 2 } else { RANDOM_MOVE_ODDS }) == 0 {
                given = self.adapter.opening_move(&player, &mut rng);
            }
            let mv = given.map_or_else(|| think(&mut player, Goal::Move), |mv| Ok(Some(mv)))?;
            player.play(mv.context("there is no move")?)?;
        }
        think(&mut player, Goal::Score)?;
        let counted = player.board().lead().filter(|_| self.adapter.setup().info().has_free_pass);
        if counted.map(|lead| Outcome::from_margin(lead.into())).or(player.outcome())
            == Some(Outcome::Win(!own))
        {
            for (ply, doublings) in used {
                let (_, entry) = self.search(&player.record()[..ply], doublings + 1)?;
                found.push((entry.key, (entry.signature, doublings + 1)));
            }
        }
        Ok(found)
    }
}

fn known(player: &Player<'_>, lines: &BTreeMap<u32, BookMove>) -> Option<(Move, Entry, u8)> {
    legal_moves(player).into_iter().find_map(|mv| {
        let entry = player.board().book_entry(mv)?;
        let &(signature, doublings) = lines.get(&entry.key)?;
        (signature == entry.signature).then_some((mv, entry, doublings))
    })
}

pub fn run(args: &Args) -> Result<()> {
    let (adapter, mut opponent) = (args.choice.adapter()?, Settings::parse(&args.player)?);
    let (setup, path) = (adapter.setup(), args.out.with_added_extension("work"));
    let nodes =
        args.nodes.unwrap_or(if setup.game == plyweight::GameName::Go { 1000 } else { 300_000 });
    opponent.level.book = false;
    require_grid(&adapter.player(&opponent, 0)?)?;
    let plan = json!({"game": args.choice, "plies": args.plies, "nodes": nodes, "player": args.player, "seed": args.seed});
    let mut work = Work { format: FORMAT, plan: plan.clone(), games: 0, lines: BTreeMap::new() };
    shutdown::set_resumable();
    threads::start_pool(None)?;
    // The book is looked for first, because another build writes its work file first.
    let has_book = args.out.exists();
    let has_work = path.exists();
    ensure!(has_work || !has_book, "{} exists, and has no work to go on from", args.out.display());
    // Of two builds that start together, only one creates the file. The other must match its plan.
    let fresh = serde_json::to_vec(&work)?;
    if has_work
        || !Writer::new().create(&path, &fresh).with_context(files::cannot("write", &path))?
    {
        let read = || anyhow::Ok(serde_json::from_str(&files::read_text(&path)?)?);
        work = read().with_context(files::cannot("read", &path))?;
        ensure!(work.format == FORMAT, "{} needs a later release", path.display());
        ensure!(work.plan == plan, "{} is the work of another plan: {}", path.display(), work.plan);
    }
    let write = |path: &Path, bytes: &[u8]| {
        files::replace(path, bytes).with_context(files::cannot("write", path))
    };

    let builder = Builder { args, adapter: &*adapter, opponent, nodes };
    let bar = progress_bar(args.positions as usize, &[])?;
    let mut fruitless_rounds = 0;
    while work.lines.len() < args.positions as usize && fruitless_rounds < FRUITLESS_ROUNDS {
        let (games, before) = ((work.games..work.games + ROUND).into_par_iter(), work.lines.len());
        let found =
            games.map(|game| builder.play(game, &work.lines)).collect::<Result<Vec<_>>>()?;
        for (key, line) in found.into_iter().flatten() {
            let kept = work.lines.entry(key).or_insert(line);
            *kept = if line.1 > kept.1 { line } else { *kept };
        }
        (work.games, fruitless_rounds) =
            (work.games + ROUND, if work.lines.len() > before { 0 } else { fruitless_rounds + 1 });
        write(&path, &serde_json::to_vec(&work)?)?;
        bar.set_position(work.lines.len() as u64);
    }
    bar.finish_and_clear();

    let mut entries: Vec<Entry> =
        work.lines.iter().map(|(&key, &(signature, _))| Entry { key, signature }).collect();
    let mut bytes = Vec::new();
    Book::write_for(setup, args.plies, &mut entries, |byte| bytes.push(byte));
    write(&args.out, &bytes)?;
    let (positions, deepened) =
        (entries.len(), work.lines.values().filter(|line| line.1 > 0).count());
    let (games, bytes) = (work.games, bytes.len());
    if args.json {
        let report =
            json!({"positions": positions, "deepened": deepened, "games": games, "bytes": bytes});
        say!("{report}");
    } else {
        let deepened = format!("{deepened} were searched again after a loss");
        say!("{positions} positions in {bytes} bytes, from {games} games; {deepened}.");
    }
    Ok(())
}
