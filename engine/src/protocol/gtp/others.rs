//! The commands for games other than Go, in which a side may move only on its turn.

use super::{Host, Session, args::Args, commands::Known, jobs::Task, reply::Failure};
use crate::{
    game::{Error, Goal, Illegal, Outcome, Side},
    games::go::Score,
    registry::GameName,
};

impl Session<'_> {
    #[inline(never)]
    pub(super) fn execute_other(
        &mut self,
        name: &str,
        mut args: Args<'_>,
        known: Known<'_>,
        host: &mut dyn Host,
    ) -> Result<(), Failure> {
        match name {
            "play" | "genmove" | "reg_genmove" if !self.player.board().has_notation() => {
                return Err(Failure::Text("this game has no notation for its moves"));
            }
            "showboard" if !self.player.board().has_grid() => {
                return Err(Failure::Text("this game has no board to show"));
            }
            "boardsize" if args.only(Args::number)? != self.player.board().size().0.into() => {
                return Err(Failure::Size(None));
            }
            "boardsize" => self.execute("clear_board", args, known, host)?,
            // GUIs send it whatever the game.
            "komi" => _ = args.only(Args::word)?,
            "play" => match (args.side()?, args.only(Args::word)?) {
                (side, text)
                    if text.eq_ignore_ascii_case("pass") && !self.is_own_move(side, text) =>
                {
                    self.pass(side, true)?
                }
                (side, _) if side != self.player.side_to_move() => return Err(OUT_OF_TURN),
                (_, text) => self.player.play(
                    self.player
                        .board()
                        .parse_move(text)
                        .ok_or(Error::Illegal(Illegal::NoSuchMove))?,
                )?,
            },
            "genmove" | "reg_genmove" => {
                let (side, play) = (args.only(Args::side)?, name == "genmove");
                if side == self.player.side_to_move() && self.player.outcome().is_none() {
                    self.start(host, Task::Move { play }, Goal::Move, Some(side))?;
                } else {
                    self.pass(side, play)?;
                    self.reply.item(host, "", &"pass");
                }
            }
            "undo" | "showboard" | "final_score" => {
                args.end()?;
                match name {
                    "undo" => self.undo_pass_or_move()?,
                    "showboard" => {
                        self.reply.say(host, format_args!("\n{}", self.player.board().diagram()))
                    }
                    _ => self.final_score(host),
                }
            }
            _ => self.execute(name, args, known, host)?,
        }
        Ok(())
    }

    /// Whether the game itself has a move of this name for `side` now, as a custom game may for a pass.
    fn is_own_move(&self, side: Side, text: &str) -> bool {
        side == self.player.side_to_move() && self.player.board().parse_move(text).is_some()
    }

    /// The bit of `passes` for this position.
    fn pass_bit(&self) -> u64 {
        1 << (self.player.record().len() % 64)
    }

    /// Accepts a forced pass. The rules have already skipped a side that has no move, so the pass
    /// is only noted for `undo`.
    fn pass(&mut self, side: Side, is_played: bool) -> Result<(), Failure> {
        let is_skipped = self
            .player
            .board()
            .last_move_info()
            .is_some_and(|last| last.side == self.player.side_to_move());
        let is_othello = self.player.setup().is_some_and(|setup| setup.game.is(GameName::Othello));
        match (self.player.outcome(), side == self.player.side_to_move()) {
            (Some(_), _) if !is_othello => return Err(Error::GameOver.into()),
            (None, true) => return Err(Failure::Text("illegal move: there is a move to make")),
            (None, false) if !is_skipped => return Err(OUT_OF_TURN),
            _ => self.passes[side.index()] |= self.pass_bit() * u64::from(is_played),
        }
        Ok(())
    }

    fn undo_pass_or_move(&mut self) -> Result<(), Error> {
        let bit = self.pass_bit();
        match self.passes.iter_mut().find(|passes| **passes & bit != 0) {
            Some(passes) => *passes ^= bit,
            None => _ = self.player.undo()?,
        }
        Ok(())
    }

    fn final_score(&mut self, host: &mut dyn Host) {
        match (self.player.outcome(), self.player.board().lead().map(Score::from_halves)) {
            (None, _) => self.reply.fail(host, &"cannot score: the game is not over"),
            (Some(outcome), Some(lead)) if lead.outcome() == outcome => {
                self.reply.item(host, "", &lead.result())
            }
            (Some(Outcome::Win(side)), _) => self.reply.item(host, "", &["B+", "W+"][side.index()]),
            (Some(Outcome::Draw), _) => self.reply.item(host, "", &"0"),
        }
    }
}

const OUT_OF_TURN: Failure = Failure::Player(Error::Illegal(Illegal::OutOfTurn));
