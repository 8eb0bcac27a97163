//! The table of commands, and those that are answered at once.

use super::{
    Host, Session,
    args::{Args, TOO_MANY},
    jobs::{Status, Task},
    reply::Failure,
};
use crate::{game::{Error, Goal}, registry::{GameName, Setup}, games::go::{Action, View}, protocol::{line::{LOST, Text}, sgf}, base::text::{choose, whole}};
use core::iter::Chain;

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize \
    clear_board komi play genmove undo showboard final_score time_settings time_left reg_genmove \
    kgs-time_settings list_games set_game plyweight-set plyweight-save";
const GO_COMMANDS: &str = "fixed_handicap place_free_handicap set_free_handicap final_status_list \
    printsgf kgs-genmove_cleanup lz-analyze gogui-analyze_commands plyweight-ownership loadsgf";

/// The names of the commands on offer.
pub(super) type Known<'a> = Chain<Args<'a>, Args<'a>>;

/// GoGui's menu: the kind of answer, a label, and the command.
const ANALYSES: &str = "dboard/Ownership/plyweight-ownership\nplist/Dead Stones/final_status_list dead\n\
    string/Score/final_score\nplist/Best Move/reg_genmove %m";

impl Session<'_> {
    pub(super) fn answer(&mut self, line: Text<'_>, host: &mut impl Host) {
        let valid = line.bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let mut args = Args(valid);
        let mut name = args.next();
        self.reply.id =
            name.filter(|word| word.bytes().all(|b| b.is_ascii_digit())).and_then(whole);
        if self.reply.id.is_some() {
            name = args.next().or(Some(""));
        }
        let result = match (name, line.overlong) {
            _ if line.bytes.get(valid.len()) == Some(&LOST) => Err(Failure::Text("input was lost")),
            (_, Some(limit)) => Err(Failure::Overlong(limit)),
            _ if valid.len() < line.bytes.len() => Err(Failure::Text("syntax error: not UTF-8")),
            (None, _) => return,
            (Some(name), _) => self.with_files(name, args, host),
        };
        if let Err(failure) = result {
            self.reply.fail(host, &failure);
        }
        if self.job.is_none() {
            self.reply.close(host, "\n\n");
        }
    }

    pub(super) fn view(&self) -> Result<View<'_>, Failure> {
        self.player.go_view().ok_or(Failure::Text("the game is not Go"))
    }

    /// The commands that depend on whether the host has files, and then the rest.
    fn with_files(
        &mut self,
        name: &str,
        args: Args<'_>,
        host: &mut impl Host,
    ) -> Result<(), Failure> {
        let path = args.0.trim_ascii();
        match (name, host.files()) {
            _ if self.player.go_view().is_none() => {
                self.execute_other(name, args, Args(COMMANDS).chain(Args("")), host)
            }
            ("loadsgf", Some(files)) => {
                let numbered =
                    path.rsplit_once(' ').and_then(|(path, last)| Some((path, whole(last)?)));
                let (path, until) =
                    numbered.map_or((path, None), |(path, n)| (path.trim_ascii(), Some(n)));
                match files.read(path).map(|file| sgf::load(&mut self.player, file, until)) {
                    Ok(Ok(sgf::Loaded { komi: Some(komi), komi_converted: true })) => {
                        files.notice(&format_args!(
                            "the file's komi is not in points: read as {komi}"
                        ));
                    }
                    Ok(Ok(_)) => {}
                    Ok(Err(error)) => {
                        self.reply.fail(host, &format_args!("cannot load file: {error}"))
                    }
                    Err(reason) => {
                        self.reply.fail(host, &format_args!("cannot load file: {reason}"))
                    }
                }
                Ok(())
            }
            ("printsgf", files) => {
                let record = sgf::Record {
                    rules: self.view()?.rules(),
                    moves: self.player.record(),
                    info: &[],
                };
                if matches!(path, "" | "-") {
                    self.reply.item(host, "", &record);
                    return Ok(());
                }
                let files = files.ok_or(Failure::Text("this device has no files"))?;
                files.write(path, &format_args!("{record}\n")).map_err(Failure::Text)
            }
            (_, files) => {
                let absent = if files.is_some() { 0 } else { " loadsgf".len() };
                let known = Args(COMMANDS).chain(Args(&GO_COMMANDS[..GO_COMMANDS.len() - absent]));
                self.execute_go(name, args, known, host)
            }
        }
    }

    #[inline(never)]
    fn execute_go(
        &mut self,
        name: &str,
        mut args: Args<'_>,
        known: Known<'_>,
        host: &mut dyn Host,
    ) -> Result<(), Failure> {
        let rules = self.view()?.rules();
        match name {
            "boardsize" => {
                let size = args.only(Args::number)?.try_into().ok();
                let rules =
                    size.and_then(|size| rules.with_size(size)).ok_or(Failure::Size(None))?;
                self.player.new_go_game(rules).map_err(|error| Failure::Size(Some(error)))?;
                self.forget_game();
            }
            "komi" => {
                let komi = args.only(Args::word)?.parse().map_err(|_| Failure::Komi)?;
                self.player.set_go_rules(rules.with_komi(komi))?;
            }
            "play" => {
                let (side, point) = (args.side()?, args.only(Args::vertex)?);
                self.player.play(
                    point.map_or(Action::Pass(side), |point| Action::Play(side, point)).into(),
                )?;
            }
            "genmove" | "kgs-genmove_cleanup" | "reg_genmove" => {
                let goal = if name.starts_with('k') { Goal::Cleanup } else { self.options.goal() };
                let task = Task::Move { play: !name.starts_with('r') };
                self.start(host, task, goal, Some(args.only(Args::side)?))?;
            }
            "final_status_list" => {
                let names =
                    [("alive", Status::Alive), ("dead", Status::Dead), ("seki", Status::Seki)];
                let expected = Failure::Text("syntax error: expected alive, dead or seki");
                let status = choose(args.only(Args::word)?, &names).ok_or(expected)?;
                self.start(host, Task::List(status), Goal::Score, None)?;
            }
            "lz-analyze" => self.analyze(host, args)?,
            "fixed_handicap" => {
                self.choose_handicap(host, args.only(Args::small_number)?, false)?
            }
            "place_free_handicap" => {
                self.choose_handicap(host, args.only(Args::small_number)?, true)?
            }
            "set_free_handicap" => self.set_free_handicap(args)?,
            "undo"
            | "showboard"
            | "final_score"
            | "plyweight-ownership"
            | "gogui-analyze_commands"
                if args.end().is_err() =>
            {
                return Err(TOO_MANY);
            }
            "undo" => {
                // A handicap or a file's set-up is not a move.
                self.player.last_move_info().ok_or(Error::NothingToUndo)?;
                self.player.undo()?;
            }
            "final_score" => self.start(host, Task::Score, Goal::Score, None)?,
            "plyweight-ownership" => self.start(host, Task::Ownership, Goal::Score, None)?,
            "gogui-analyze_commands" => self.reply.item(host, "", &ANALYSES),
            "showboard" => {
                if let Some(view) = self.player.go_view() {
                    self.reply.say(host, format_args!("\n{view}"));
                }
            }
            _ => self.execute(name, args, known, host)?,
        }
        Ok(())
    }

    /// The commands that are the same in every game.
    #[inline(never)]
    pub(super) fn execute(
        &mut self,
        name: &str,
        mut args: Args<'_>,
        mut known: Known<'_>,
        host: &mut dyn Host,
    ) -> Result<(), Failure> {
        match name {
            "known_command" => {
                let name = args.only(Args::word)?;
                self.reply.item(
                    host,
                    "",
                    &if known.any(|known| known == name) { "true" } else { "false" },
                );
            }
            "set_game" => {
                let name = args.only(Args::word)?;
                let is_alias = GameName::Othello.is_built() && name.eq_ignore_ascii_case("reversi");
                let game = if is_alias { Some(GameName::Othello) } else { GameName::named(name) };
                let setup = Setup::new(game.ok_or(Failure::Text("unsupported game"))?);
                self.player.restart(setup, self.player.level())?;
                self.options.apply(&mut self.player)?;
                self.forget_game();
            }
            "time_settings" => self.time_settings("canadian", args)?,
            "kgs-time_settings" => self.time_settings(args.word()?, args)?,
            "time_left" => self.time_left(args)?,
            "plyweight-set" => self.set(args.word()?, args.0.trim_ascii())?,
            _ if !known.clone().any(|known| known == name) => {
                return Err(Failure::Text("unknown command"));
            }
            _ if args.end().is_err() => return Err(TOO_MANY),
            "protocol_version" => self.reply.item(host, "", &"2"),
            "name" => self.reply.item(host, "", &"Plyweight"),
            "version" => self.reply.item(host, "", &env!("CARGO_PKG_VERSION")),
            "list_commands" => known.for_each(|name| self.reply.item(host, "\n", &name)),
            "list_games" => {
                GameName::BUILT.iter().for_each(|game| self.reply.item(host, "\n", &game.title()))
            }
            "quit" => self.quit = true,
            "clear_board" => {
                self.player.new_game();
                self.forget_game();
            }
            "plyweight-save" => {
                let digit = |nibble: u8| char::from_digit(nibble.into(), 16).unwrap_or('0');
                self.player.save_to(0, &mut |byte| {
                    self.reply.say(host, format_args!("{}{}", digit(byte >> 4), digit(byte & 15)));
                })?;
            }
            _ => return Err(Failure::Text("unknown command")),
        }
        Ok(())
    }
}
