//! `plyweight play`.

use crate::{
    console::{self, say},
    files,
    go::{
        self, GoTable,
        picture::{Picture, Shading},
        vertex, view,
    },
    settings::{Flags, Settings, think},
    table::{Choice, Table},
};
use anyhow::{Context, Result, bail};
use plyweight::{
    Goal, Move, Outcome, Player, Side,
    go::{Action, Score},
    sgf,
};
use std::{
    io::{IsTerminal, stdin, stdout},
    path::{Path, PathBuf},
    time::Duration,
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
    /// Go on from a saved game
    #[arg(long, value_name = "FILE.sgf", conflicts_with_all = ["handicap", "size"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let (settings, mut table) = (args.flags.settings()?, GoTable::new(&args.choice)?);
    let handicap = args.handicap.filter(|&stones| stones > 0);
    if handicap.is_some() && args.choice.komi.is_none() {
        table.rules = table.rules.with_komi(Score::from_halves(1));
    }
    let mut player = table.player(&settings, settings.seed_or_random())?;
    if let Some(stones) = handicap {
        let refusal = || match table.rules.max_handicap() {
            0 => "this board is too small for a handicap".to_owned(),
            most => format!("a handicap on this board is from 2 to {most} stones"),
        };
        for point in table.rules.handicap(stones).with_context(refusal)? {
            player.play(Action::Place(Side::Black, point).into())?;
        }
        player.play(Action::Turn(Side::White).into())?;
    }
    if let Some(path) = &args.load {
        go::load(&mut player, path, None)?;
        if args.choice.komi.is_some() {
            player.set_go_rules(view(&player)?.rules().with_komi(table.rules.komi()))?;
        }
    }
    let you = if args.side.eq_ignore_ascii_case("white") { Side::White } else { Side::Black };
    let colour = console::has_colour(&stdout());
    let mut game = Game { player, table, settings, you, colour, disputed: false, resigned: None };
    if stdin().is_terminal() { game.converse() } else { game.demonstrate() }
}

struct Game {
    player: Player<'static>,
    table: GoTable,
    settings: Settings,
    you: Side,
    colour: bool,
    /// Whether play has gone on after a count. The engine then proves its claims by capturing.
    disputed: bool,
    resigned: Option<Side>,
}

impl Game {
    fn demonstrate(&mut self) -> Result<()> {
        say!("There is no terminal on standard input, so Plyweight plays itself.\n");
        let mut moves = Vec::new();
        while self.player.outcome().is_none()
            && self.player.record().len() < self.player.record_capacity()
        {
            let mv = self.best(self.settings.conduct.goal())?;
            self.player.play(mv)?;
            moves.push(format!("{:>4}", vertex(mv)));
        }
        moves.chunks(15).for_each(|line| say!("{}", line.join(" ")));
        self.show_count("")
    }

    fn converse(&mut self) -> Result<()> {
        say!("You play {}. {HELP}", self.you);
        self.proceed()?;
        loop {
            console::write(format_args!("{}> ", self.you));
            let Ok(line) = console::read_line(Duration::MAX) else {
                say!("");
                return Ok(());
            };
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let result = match word.to_lowercase().as_str() {
                "quit" | "exit" | "q" => return Ok(()),
                "" if self.is_over() => return Ok(()),
                "" | "help" | "?" => {
                    say!("{HELP}");
                    Ok(())
                }
                "undo" | "u" => self.undo(),
                "hint" => self.hint(),
                "score" => self.show_count("If the game ended now: "),
                "save" => self.save(rest.trim()),
                "resign" => {
                    self.resigned = self.resigned.or(Some(self.you));
                    self.proceed()
                }
                _ => self.make_move(&line),
            };
            if let Err(error) = result {
                say!("{}.", sentence(&format!("{error:#}")));
            }
        }
    }

    fn is_over(&self) -> bool {
        self.resigned.is_some() || self.player.outcome().is_some()
    }

    fn best(&mut self, goal: Goal) -> Result<Move> {
        think(&mut self.player, goal)?.context("there is no move")
    }

    fn make_move(&mut self, text: &str) -> Result<()> {
        let unknown = "that is neither a point nor a command; type help for the list";
        let mv = self.table.parse_move(text, self.you).context(unknown)?;
        if self.resigned.is_some() {
            bail!("the game is over");
        }
        let was_over = self.is_over();
        self.player.play(mv)?;
        self.disputed |= was_over;
        self.proceed()
    }

    /// Lets the engine move if it is its turn, and shows how things stand.
    fn proceed(&mut self) -> Result<()> {
        let mut news = None;
        if !self.is_over() && self.player.side_to_move() != self.you {
            let mv = self.best(if self.disputed {
                Goal::Cleanup
            } else {
                self.settings.conduct.goal()
            })?;
            if self.settings.conduct.resign && self.player.is_hopeless() {
                self.resigned = Some(!self.you);
            } else {
                self.player.play(mv)?;
                news = Some(match vertex(mv).as_str() {
                    "pass" => "Plyweight passes.".to_owned(),
                    point => format!("Plyweight plays {point}."),
                });
            }
        }
        if let Some(side) = self.resigned {
            self.show(|_| {});
            say!("{} resigns, and {} wins.", sentence(&side.to_string()), !side);
            say!("Press Enter to leave, or type undo or save FILE.");
        } else if self.is_over() {
            self.show_count("Both sides have passed. ")?;
            say!("Press Enter to accept, or play a move if you dispute the dead stones.");
        } else {
            self.show(|_| {});
            news.inspect(|news| say!("{news}"));
        }
        Ok(())
    }

    /// Goes back to before your last move.
    fn undo(&mut self) -> Result<()> {
        if self.resigned.take() != Some(self.you) {
            let mover = |mv: &Move| Action::try_from(*mv).ok().and_then(Action::side);
            let yours = self.player.record().iter().rposition(|mv| mover(mv) == Some(self.you));
            for _ in yours.context("you have no move to take back")?..self.player.record().len() {
                self.player.undo()?;
            }
        }
        self.proceed()
    }

    fn hint(&mut self) -> Result<()> {
        let mv = self.best(Goal::Analysis)?;
        self.show(|picture| {
            if let Ok(Action::Play(_, point)) = mv.try_into() {
                picture.labels.push((point, '?'));
            }
        });
        say!("Hint: {}.", vertex(mv));
        Ok(())
    }

    fn save(&self, name: &str) -> Result<()> {
        if name.is_empty() {
            bail!("name the file, as in: save game.sgf");
        }
        let view = view(&self.player)?;
        let counted =
            view.score().filter(|_| self.is_over()).map(|score| score.result().to_string());
        let result = self.resigned.map(|side| ["W+R", "B+R"][side.index()]).or(counted.as_deref());
        let mut info = vec![(["PW", "PB"][self.you.index()], "Plyweight")];
        info.extend(result.map(|result| ("RE", result)));

        let record = sgf::Record { rules: view.rules(), moves: self.player.record(), info: &info };
        files::replace(Path::new(name), &format!("{record}\n"))
            .with_context(|| format!("cannot write {name}"))?;
        say!("Saved. To go on from it: plyweight play --side {} --load {name:?}", self.you);
        Ok(())
    }

    fn show(&self, decorate: impl FnOnce(&mut Picture<'_>)) {
        if let Some(mut picture) = Picture::new(&self.player) {
            decorate(&mut picture);
            say!("\n{}\n", picture.draw(self.colour));
        }
    }

    fn show_count(&mut self, preface: &str) -> Result<()> {
        think(&mut self.player, Goal::Score)?;
        self.show(|picture| {
            picture.shading = Shading::Count;
            picture.notes.extend([String::new(), Picture::key(self.colour).into()]);
        });
        let score = view(&self.player)?.score().unwrap_or_default();
        let margin = Score::from_halves(score.halves().abs());
        match score.outcome() {
            Outcome::Win(side) => say!(
                "{preface}{} wins by {margin} ({}).",
                sentence(&side.to_string()),
                score.result()
            ),
            Outcome::Draw => say!("{preface}A draw."),
        }
        Ok(())
    }
}

fn sentence(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
