//! A seat for a program that speaks UCI, and has atomic chess.

use super::{
    outside::{REPLY_LIMIT, patience},
    seat::{Fault, Seat, Turn},
};
use crate::{console::plain, process::Process};
use plyweight::{
    Move, Side,
    atomic::move_text,
    clock::{Overtime, TimeControl},
};
use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

/// What `go` is told when there is neither a clock nor a limit.
const USUAL_LIMIT: &str = "movetime 100";

pub struct Uci {
    process: Process,
    timeout: u32,
    limit: Option<String>,
    control: Option<TimeControl>,
}

/// Splits `nodes=5000:COMMAND` into what `go` is told, and the command.
pub fn split(text: &str) -> (Option<String>, &str) {
    let limited = text.split_once(':').and_then(|(limit, command)| {
        let (name, count) = limit
            .split_once('=')
            .filter(|(name, _)| matches!(*name, "nodes" | "depth" | "movetime"))?;
        Some((Some(format!("{name} {}", count.parse::<u32>().ok()?)), command))
    });
    limited.unwrap_or((None, text))
}

impl Uci {
    pub fn new(
        text: &str,
        control: Option<TimeControl>,
        timeout: Option<u32>,
    ) -> anyhow::Result<Uci> {
        let (limit, command) = split(text);
        let process = Process::start(command)?;
        let seat = Uci { process, timeout: patience(timeout, control), limit, control };
        let has_atomic = |line: &str| line.contains("UCI_Variant") && line.contains(" atomic");
        anyhow::ensure!(
            seat.ask("uci", "uciok", None)?.lines().any(has_atomic),
            "it does not offer atomic as a UCI_Variant"
        );
        seat.process.send("setoption name UCI_Variant value atomic\nucinewgame");
        seat.ask("isready", "readyok", None)?;
        Ok(seat)
    }

    /// All that it says, up to a line that starts with `last`.
    fn ask(&self, command: &str, last: &str, clock: Option<u32>) -> Result<String, Fault> {
        let (deadline, mut said) = (
            Instant::now() + Duration::from_millis(clock.unwrap_or(self.timeout).into()),
            String::new(),
        );
        self.process.send(command);
        while said.len() <= REPLY_LIMIT {
            let line =
                self.process.read_line(deadline).map_err(|failure| match (failure, clock) {
                    (RecvTimeoutError::Disconnected, _) => {
                        Fault::Forfeit(self.process.departure(command))
                    }
                    (_, Some(_)) => Fault::OutOfTime,
                    (_, None) => Fault::Forfeit(format!(
                        "no reply to {command:?} in {}",
                        super::describe_time(self.timeout)
                    )),
                })?;
            if !line.starts_with("info") {
                said += &line;
            }
            if line.split_whitespace().next() == Some(last) {
                return Ok(said);
            }
        }
        Err(Fault::Forfeit(format!("it flooded its output: over 1 MiB in answer to {command:?}")))
    }
}

impl Seat for Uci {
    fn tell(&mut self, _: Side, _: Move) -> Result<(), Fault> {
        Ok(())
    }

    fn prepare(&mut self, turn: &Turn<'_>) -> Result<(), Fault> {
        let moves: String =
            turn.referee.record().iter().map(|&mv| format!(" {}", move_text(mv))).collect();
        self.process.send(&format!(
            "position startpos{}{moves}",
            if moves.is_empty() { "" } else { " moves" }
        ));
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
        turn.referee.parse_move(text).ok_or_else(|| {
            Fault::Forfeit(format!("illegal move: {:?} is not a move", plain(text, 40)))
        })
    }
}
