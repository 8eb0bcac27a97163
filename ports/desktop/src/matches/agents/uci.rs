//! An agent for an outside program that speaks UCI and plays atomic chess.

use super::replies::{self, REPLY_LIMIT, reply_timeout};
use crate::{
    games::agent::{Agent, Fault, Turn},
    system::process::Process,
};
use plyweight::{
    Move, Side,
    atomic::move_text,
    clock::{Overtime, TimeControl},
};
use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

/// The arguments of `go` when there is neither a clock nor a limit.
const USUAL_LIMIT: &str = "movetime 100";

pub struct UciAgent {
    process: Process,
    timeout: u32,
    limit: Option<String>,
    control: Option<TimeControl>,
}

/// Splits `nodes=5000:COMMAND` into the arguments for `go` and the shell command.
pub fn split_limit(text: &str) -> (Option<String>, &str) {
    let limited = text.split_once(':').and_then(|(limit, command)| {
        let (name, count) = limit
            .split_once('=')
            .filter(|(name, _)| matches!(*name, "nodes" | "depth" | "movetime"))?;
        Some((Some(format!("{name} {}", count.parse::<u32>().ok()?)), command))
    });
    limited.unwrap_or((None, text))
}

impl UciAgent {
    pub fn new(
        text: &str,
        control: Option<TimeControl>,
        timeout: Option<u32>,
    ) -> anyhow::Result<UciAgent> {
        let (limit, command) = split_limit(text);
        let process = Process::start(command)?;
        let agent = UciAgent { process, timeout: reply_timeout(timeout, control), limit, control };
        let has_atomic = |line: &str| line.contains("UCI_Variant") && line.contains(" atomic");
        anyhow::ensure!(
            agent.ask("uci", "uciok", None)?.lines().any(has_atomic),
            "it does not offer atomic as a UCI_Variant"
        );
        agent.process.send("setoption name UCI_Variant value atomic\nucinewgame");
        agent.ask("isready", "readyok", None)?;
        Ok(agent)
    }

    /// Sends a command, and returns the output up to the first line that starts with `last`.
    /// `clock` is the milliseconds left, if the program's clock is running.
    fn ask(&self, command: &str, last: &str, clock: Option<u32>) -> Result<String, Fault> {
        let allowed = Duration::from_millis(clock.unwrap_or(self.timeout).into());
        let (deadline, mut said) = (Instant::now() + allowed, String::new());
        self.process.send(command);
        while said.len() <= REPLY_LIMIT {
            let line =
                self.process.read_line(deadline).map_err(|failure| match (failure, clock) {
                    (RecvTimeoutError::Disconnected, _) => {
                        Fault::Forfeit(self.process.exit_reason(command))
                    }
                    (_, Some(_)) => Fault::OutOfTime,
                    (_, None) => replies::silent(command, self.timeout),
                })?;
            if !line.starts_with("info") {
                said += &line;
            }
            if line.split_whitespace().next() == Some(last) {
                return Ok(said);
            }
        }
        Err(replies::flooded(command))
    }
}

impl Agent for UciAgent {
    fn tell(&mut self, _: Side, _: Move) -> Result<(), Fault> {
        Ok(())
    }

    fn prepare(&mut self, turn: &Turn<'_>) -> Result<(), Fault> {
        let moves: String =
            turn.referee.record().iter().map(|&mv| format!(" {}", move_text(mv))).collect();
        let keyword = if moves.is_empty() { "" } else { " moves" };
        self.process.send(&format!("position startpos{keyword}{moves}"));
        self.ask("isready", "readyok", None).map(drop)
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Move, Fault> {
        let own = turn.clocks.map(|clocks| clocks[turn.side().index()]);
        let times = turn.clocks.zip(own).map(|([black, white], own)| {
            let more = match self.control.map(|control| control.overtime) {
                Some(Overtime::Increment(gain)) => format!(" winc {gain} binc {gain}"),
                Some(Overtime::Canadian { .. }) if own.count() > 0 => {
                    format!(" movestogo {}", own.count())
                }
                Some(Overtime::Japanese { .. }) if own.count() > 0 => " movestogo 1".into(),
                _ => String::new(),
            };
            format!("wtime {} btime {}{more}", white.left(), black.left())
        });
        let limits =
            [times, self.limit.clone()].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let command = format!("go {}", if limits.is_empty() { USUAL_LIMIT } else { &limits });
        let said = self.ask(&command, "bestmove", own.map(|clock| clock.deadline()))?;
        let text =
            said.lines().last().and_then(|line| line.split_whitespace().nth(1)).unwrap_or_default();
        replies::parse_move(turn, text)
    }
}
