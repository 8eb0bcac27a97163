//! `plyweight play`.

use crate::{
    console::{self, say},
    files,
    go::{self, GoTable, view},
    settings::{Flags, SLICE, think},
    table::{Choice, Look, Table},
};
use anyhow::{Context, Result, bail, ensure};
use plyweight::{
    BadSave, Error, Goal, Outcome, Phase, Player, Progress, Save, Setup, Side, Sitting, sgf,
};
use std::{
    io::{IsTerminal, stdin, stdout},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

const HELP: &str = "Type a point such as E5, or: pass, undo, hint, score, save FILE, resign, quit.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Your side
    #[arg(long, default_value = "black", value_parser = ["black", "white"], ignore_case = true)]
    side: String,
    /// Stones that Black starts with, 2 to 9
    #[arg(long, value_name = "STONES")]
    handicap: Option<u8>,
    /// Go on from a saved game, or from an SGF file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["handicap", "size"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let (settings, table) = (args.flags.settings()?, GoTable::new(&args.choice)?);
    let mut player = table.player(&settings, settings.seed_or_random())?;
    if let Some(stones @ 1..) = args.handicap {
        let mut setup = player.setup().unwrap_or(Setup::new(plyweight::GameName::Go));
        (setup.handicap, setup.komi) = (stones, args.choice.komi.and(setup.komi));
        player.restart(setup, settings.level).ok().with_context(|| {
            match table.rules.max_handicap() {
                0 => "this board is too small for a handicap".to_owned(),
                most => format!("a handicap on this board is from 2 to {most} stones"),
            }
        })?;
    }
    if let Some(path) = &args.load {
        load(&mut player, path)?;
        if args.choice.komi.is_some() {
            player.set_go_rules(view(&player)?.rules().with_komi(table.rules.komi()))?;
        }
    }
    settings.conduct.apply(&mut player)?;
    let you = if args.side.eq_ignore_ascii_case("white") { Side::White } else { Side::Black };
    let mut sitting = Sitting::new(&mut player, you);
    (sitting.resigns, sitting.proves) = (settings.conduct.resign, settings.conduct.cleanup);
    let mut game = Game { player, table: Box::new(table), sitting };
    if stdin().is_terminal() { game.converse() } else { game.demonstrate(settings.conduct.goal()) }
}

fn load(player: &mut Player<'_>, path: &Path) -> Result<()> {
    let failure = || format!("cannot load {}", path.display());
    match Save::open(&files::read(path).with_context(failure)?) {
        Err(Error::BadSave(BadSave::NotASave)) => go::load(player, path, None),
        save => save.and_then(|save| player.restore(save, player.level())).with_context(failure),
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
        say!("You play {}. {HELP}", self.sitting.you());
        self.proceed();
        loop {
            let is_over = matches!(self.sitting.phase(), Phase::Over(_) | Phase::Resigned(_));
            if self.sitting.can_dispute(&self.player) {
                say!("Press Enter to accept, or play a move if you dispute the dead stones.");
            } else if is_over {
                say!("Press Enter to leave, or type undo or save FILE.");
            }
            console::write(format_args!("{}> ", self.sitting.you()));
            let Ok(line) = console::read_line(Duration::MAX) else {
                say!("");
                return Ok(());
            };
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let result = match word.to_lowercase().as_str() {
                "quit" | "exit" | "q" => return Ok(()),
                "" if is_over => return Ok(()),
                "" | "help" | "?" => {
                    say!("{HELP}");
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

    fn act(&mut self, word: &str, line: &str) -> Result<()> {
        let (sitting, player) = (&mut self.sitting, &mut self.player);
        match word {
            "undo" | "u" => sitting.undo(player).ok().context("you have no move to take back")?,
            "hint" => sitting.ask_hint(player),
            "resign" => sitting.resign(),
            _ => {
                let unknown = "that is neither a move nor a command; type help for the list";
                sitting
                    .play(player, self.table.parse_move(line, sitting.you()).context(unknown)?)?;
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
        ensure!(!name.is_empty(), "name the file, as in: save game.sgf");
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
            format!(
                "{}\n",
                sgf::Record { rules: view.rules(), moves: self.player.record(), info: &info }
            )
            .into()
        } else {
            let mut bytes = vec![0; self.player.save_len()];
            self.player.save(self.sitting.tag(&self.player), &mut bytes).map(|_| bytes)?
        };
        files::replace(Path::new(name), bytes).with_context(|| format!("cannot write {name}"))?;
        say!("Saved. To go on from it: plyweight play --side {you} --load {name:?}");
        Ok(())
    }

    fn show(&self, counted: bool) {
        let look =
            Look { colour: console::has_colour(&stdout()), hint: self.sitting.hint(), counted };
        say!("\n{}\n", self.table.draw(&self.player, look));
    }
}

fn sentence(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
