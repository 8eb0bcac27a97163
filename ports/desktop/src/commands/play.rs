//! `plyweight play`.

use crate::{
    console::{self, say},
    ending::Ending,
    files,
    go::{self, GoTable, view},
    move_list::play_line,
    pgn,
    planet_wars::{self, Maps},
    settings::{CONDUCT, Flags, SLICE, think},
    squares::legal_moves,
    table::{Choice, Look, Table, table},
    terminal::{self, Keyboard},
    unsupported,
};
use anyhow::{Context, Result, bail, ensure};
use plyweight::{
    BadSave, Error, GameName, Goal, Level, Outcome, Phase, Player, Progress, Save, Side, Sitting,
    go::Score, sgf,
};
use std::{
    io::{IsTerminal, stdin, stdout},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Your side [default: the one that moves first in an even game]
    #[arg(long, value_parser = ["black", "white"], ignore_case = true)]
    side: Option<String>,
    /// Stones that Black starts with, 2 to 9
    #[arg(long, value_name = "STONES")]
    handicap: Option<u8>,
    /// Go on from a saved game, from an SGF or PGN file, or with --game from a list of moves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["handicap", "size"])]
    load: Option<PathBuf>,
    /// In Planet Wars, a map's file, or a folder to draw one from [default: a generated map]
    #[arg(long, value_name = "FILE", alias = "maps")]
    map: Option<PathBuf>,
    /// In Planet Wars, also save the game as a web page
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    if args.choice.is_planet_wars()? {
        let is_plain = args.side.is_none() && args.handicap.is_none() && args.load.is_none();
        ensure!(is_plain, "Planet Wars plays itself, and takes no --side, --handicap or --load");
        let (settings, maps) = (args.flags.settings()?, Maps::new(args.map.as_deref())?);
        let seed = settings.seed_or_random();
        maps.check(&settings)?;
        if let Some(page) = &args.replay {
            let is_map = page.canonicalize().is_ok_and(|page| {
                args.map.iter().flat_map(|map| map.canonicalize()).any(|map| map == page)
            });
            ensure!(!is_map, "the replay would replace the map");
            let folder = page.parent().filter(|folder| *folder != Path::new(""));
            ensure!(
                folder.is_none_or(Path::is_dir),
                "cannot write {}: no such folder",
                page.display()
            );
        }
        return planet_wars::show(
            maps.choose(seed, Side::Black),
            &settings,
            seed,
            args.replay.as_deref(),
        );
    }
    ensure!(
        args.map.is_none() && args.replay.is_none(),
        "only Planet Wars takes --map and --replay"
    );
    let (settings, mut setup) = (args.flags.settings()?, args.choice.setup()?);
    let (level, seed) = (settings.level, settings.seed_or_random());
    setup.handicap = args.handicap.unwrap_or(0);
    let mut player = match settings.start(setup, level.memory.max(Level::MAX.memory), seed) {
        Err(error) if error.downcast_ref() == Some(&Error::NoSuchGame) => {
            match GoTable::new(setup)?.rules.max_handicap() {
                _ if setup.game != GameName::Go => bail!("only Go has a handicap"),
                0 => bail!("this board is too small for a handicap"),
                most => bail!("a handicap on this board is from 2 to {most} stones"),
            }
        }
        player => player?,
    };
    let saved = args.load.as_deref().map(|path| load(&mut player, path)).transpose()?.flatten();
    let is_about_the_level = args.flags.given().iter().any(|(name, _)| !CONDUCT.contains(name));
    if saved.is_some() && is_about_the_level {
        let game = player.setup().unwrap_or(setup).game;
        unsupported::explain(game.name(), level, |level| player.set_level(level))?;
    }
    if let Some(komi) = setup.komi {
        player.set_go_rules(view(&player)?.rules().with_komi(Score::from_halves(komi)))?;
    }
    settings.apply(&mut player)?;
    let you =
        args.side.as_ref().map(|side| Side::BOTH[usize::from(side.eq_ignore_ascii_case("white"))]);
    let you = you
        .or(saved.map(|saved| saved.you()))
        .unwrap_or(player.setup().unwrap_or(setup).game.first());
    let mut sitting = match (settings.seed, saved) {
        (Some(seed @ 0x100_0000..), _) => {
            player.set_seed(seed);
            Sitting::new(&mut player, you)
        }
        (None, Some(saved)) => Sitting::seeded(&mut player, you, saved.seed()),
        _ => Sitting::seeded(&mut player, you, seed as u32),
    };
    sitting.resigns = settings.conduct.resign;
    sitting.proves = settings.conduct.cleanup || saved.is_some_and(|saved| saved.proves);
    let mut game = Game { table: table(player.setup().unwrap_or(setup))?, player, sitting };
    if stdin().is_terminal() { game.converse() } else { game.demonstrate(settings.conduct.goal()) }
}

/// Also returns the sitting, if the file has one.
fn load(player: &mut Player<'_>, path: &Path) -> Result<Option<Sitting>> {
    let failure = || format!("cannot load {}", path.display());
    let bytes = files::read(path).with_context(failure)?;
    match Save::open(&bytes) {
        Err(Error::BadSave(BadSave::NotASave)) => {
            let text = files::read_text(path)?;
            // Only Go and chess have records of their own.
            let has_records = matches!(
                player.setup().map(|setup| setup.game),
                Some(GameName::Go | GameName::Atomic)
            );
            if has_records && text.trim_start().starts_with(['[', '1', '{', ';', '%']) {
                return pgn::load(player, &text).map(|()| None).with_context(failure);
            }
            if !has_records
                || !text
                    .lines()
                    .any(|line| line.split('#').next().is_some_and(|line| line.contains('(')))
            {
                let hint =
                    "it is not a saved game, nor a record or a list of moves for this --game";
                let play = |(number, line)| {
                    play_line(player, line).with_context(|| format!("line {number}"))
                };
                (1..).zip(text.lines()).try_for_each(play).context(hint).with_context(failure)?;
                ensure!(!player.record().is_empty(), "{}: it is empty", failure());
                return Ok(None);
            }
            go::load(player, path, None).map(|()| None)
        }
        save => save.and_then(|save| Sitting::resume(player, save)).map(Some).with_context(failure),
    }
}

struct Game {
    player: Player<'static>,
    table: Box<dyn Table>,
    sitting: Sitting,
}

impl Game {
    fn demonstrate(&mut self, goal: Goal) -> Result<()> {
        say!("There is no terminal on standard input, so Plyweight plays itself.\n");
        let mut moves = Vec::new();
        while self.player.outcome().is_none()
            && self.player.record().len() < self.player.record_capacity()
        {
            let mv = think(&mut self.player, goal)?.context("there is no move")?;
            self.player.play(mv)?;
            moves.push(format!("{:>4}", self.table.move_text(mv)));
        }
        moves.chunks(15).for_each(|line| say!("{}", line.join(" ")));
        self.sitting = Sitting::new(&mut self.player, Side::Black);
        self.proceed();
        Ok(())
    }

    fn converse(&mut self) -> Result<()> {
        say!("You play {}. {}", self.sitting.you(), self.help());
        self.proceed();
        loop {
            let is_over = matches!(self.sitting.phase(), Phase::Over(_) | Phase::Resigned(_));
            if self.sitting.can_dispute(&self.player) {
                say!("Press Enter to accept, or type dispute if the dead stones are wrong.");
            } else if is_over {
                say!("Press Enter to leave, or type undo or save FILE.");
            }
            console::write(format_args!("{}> ", self.sitting.you()));
            let Ok(line) = Keyboard::get()?.read_line(Duration::MAX) else {
                say!("");
                return Ok(());
            };
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let result = match word.to_lowercase().as_str() {
                "quit" | "exit" | "q" => return Ok(()),
                "" if is_over => return Ok(()),
                "" | "help" | "?" => {
                    say!("{}", self.help());
                    Ok(())
                }
                "score" => self.estimate(),
                "save" => self.save(rest.trim()),
                word => self.act(word, &line).map(|()| self.proceed()),
            };
            if let Err(error) = result {
                say!("{}.", sentence(&format!("{error:#}")));
            }
        }
    }

    fn help(&self) -> String {
        let moves = legal_moves(&self.player);
        let example =
            moves.get(moves.len() / 2).map(|&mv| format!(" such as {}", self.table.move_text(mv)));
        let pass = if self.table.setup().game.has_free_pass() { "pass, " } else { "" };
        format!(
            "Type a move{}, or: {pass}undo, hint, score, save FILE, resign, quit.",
            example.unwrap_or_default()
        )
    }

    fn act(&mut self, word: &str, line: &str) -> Result<()> {
        let (sitting, player) = (&mut self.sitting, &mut self.player);
        match word {
            "undo" | "u" => sitting.undo(player).ok().context("you have no move to take back")?,
            "hint" => sitting.ask_hint(player),
            "dispute" => sitting.dispute(player),
            "resign" => sitting.resign(),
            _ => {
                let unknown = "that is neither a legal move nor a command; type help for the list";
                sitting.play(player, player.parse_move(line).context(unknown)?)?;
            }
        }
        Ok(())
    }

    /// Lets the engine think, and shows how things stand.
    fn proceed(&mut self) {
        let before = self.player.record().len();
        let (mut start, mut moves) = (Instant::now(), before);
        while self.sitting.step(&mut self.player, SLICE) == Progress::Thinking {
            if moves != self.player.record().len() {
                (start, moves) = (Instant::now(), self.player.record().len());
            }
            self.player.elapsed(start.elapsed().as_millis() as u32);
        }
        self.show(matches!(self.sitting.phase(), Phase::Over(_)));
        for &mv in &self.player.record()[before..] {
            match self.table.move_text(mv).as_str() {
                "pass" => say!("Plyweight passes."),
                text => say!("Plyweight plays {text}."),
            }
        }
        if self.sitting.phase() == Phase::Yours
            && self.player.last_gesture().is_some_and(|last| last.side == self.sitting.you())
        {
            say!("Plyweight has no move.");
        }
        self.sitting.hint().inspect(|&mv| say!("Hint: {}.", self.table.move_text(mv)));
        match self.sitting.phase() {
            Phase::Resigned(side) => say!("{} resigns, and {} wins.", sentence(side.name()), !side),
            Phase::Over(outcome) => say!("{}", self.verdict(outcome)),
            _ => {}
        }
    }

    fn estimate(&mut self) -> Result<()> {
        think(&mut self.player, Goal::Score)?;
        let lead = self.player.lead().context("this game has no score")?;
        self.show(true);
        say!("If the game ended now: {}", self.verdict(Outcome::from_margin(lead.into())));
        Ok(())
    }

    fn verdict(&self, outcome: Outcome) -> String {
        let Outcome::Win(side) = outcome else { return "A draw.".into() };
        let margin =
            self.player.lead().map(|halves| format!(" by {}", f64::from(halves.abs()) / 2.0));
        format!("{} wins{}.", sentence(side.name()), margin.unwrap_or_default())
    }

    fn save(&self, name: &str) -> Result<()> {
        ensure!(!name.is_empty(), "name the file, as in: save game.sav");
        let you = self.sitting.you();
        let bytes = if name.to_lowercase().ends_with(".sgf") {
            let Some(view) = self.player.go_view() else { bail!("only Go is saved as SGF") };
            let result = match self.sitting.phase() {
                Phase::Resigned(side) => Some(["W+R", "B+R"][side.index()].to_owned()),
                Phase::Over(_) => view.score().map(|score| score.result().to_string()),
                _ => None,
            };
            let mut info = vec![(["PW", "PB"][you.index()], "Plyweight")];
            info.extend(result.as_deref().map(|result| ("RE", result)));
            format!("{}\n", sgf::Record::new(view.rules(), self.player.record(), &info)).into()
        } else if name.to_lowercase().ends_with(".pgn") {
            let start = self.player.atomic_start().context("only chess is saved as PGN")?;
            let ending = match self.sitting.phase() {
                Phase::Resigned(side) => Some(Ending::loss(side, 'R', format!("{side} resigned"))),
                Phase::Over(outcome) => Some(Ending {
                    outcome,
                    result: String::new(),
                    reason: "ended by the rules".into(),
                }),
                _ => None,
            };
            let names = Side::BOTH.map(|side| if side == you { "?" } else { "Plyweight" });
            pgn::write(start, self.player.record(), names, ending.as_ref()).into()
        } else {
            let mut bytes = vec![0; self.player.save_len()];
            self.player.save(self.sitting.tag(&self.player), &mut bytes).map(|_| bytes)?
        };
        files::replace(Path::new(name), bytes).with_context(|| format!("cannot write {name}"))?;
        say!("Saved. To go on from it: plyweight play --side {you} --load \"{name}\"");
        Ok(())
    }

    fn show(&self, counted: bool) {
        let look =
            Look { colour: terminal::has_colour(&stdout()), hint: self.sitting.hint(), counted };
        say!("\n{}\n", self.table.draw(&self.player, look));
    }
}

fn sentence(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
