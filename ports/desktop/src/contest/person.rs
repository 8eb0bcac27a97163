//! A seat for someone at the terminal. It talks on standard error, to leave the results alone.

use super::seat::{Fault, Seat, Turn};
use crate::{
    console,
    table::{Ending, Table},
};
use plyweight::{Move, Player, Side};
use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

pub struct Person<'a> {
    pub table: &'a dyn Table,
    pub timed: bool,
}

impl Person<'_> {
    fn show(&self, referee: &Player<'_>) {
        eprintln!("\n{}\n", self.table.draw(referee, console::has_colour(&std::io::stderr())));
    }
}

impl Seat for Person<'_> {
    fn tell(&mut self, side: Side, mv: Move) -> Result<(), Fault> {
        eprintln!("{side}: {}", self.table.move_text(mv));
        Ok(())
    }

    fn prepare(&mut self, turn: &Turn<'_>) -> Result<(), Fault> {
        self.show(turn.referee);
        if turn.cleanup {
            eprintln!("Capture any dead stones, then pass: every stone left standing will count.");
        }
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Move, Fault> {
        let (start, side) = (Instant::now(), turn.side());
        let clocks = turn.clocks.filter(|_| self.timed);
        loop {
            let left = |side: Side| {
                clocks.map(|c| Duration::from_millis(c[side.index()].deadline().into()))
            };
            let patience = left(side).map(|time| time.saturating_sub(start.elapsed()));
            match (patience, left(!side)) {
                (Some(own), Some(other)) => {
                    eprint!("{side} ({own:.1?} left; they have {other:.1?})> ")
                }
                _ => eprint!("{side}> "),
            }
            let line =
                console::read_line(patience.unwrap_or(Duration::MAX)).map_err(
                    |error| match error {
                        RecvTimeoutError::Timeout => Fault::OutOfTime,
                        RecvTimeoutError::Disconnected => Fault::Forfeit("the input ended".into()),
                    },
                )?;
            match self.table.parse_move(&line, side).map(|mv| (mv, turn.referee.check(mv))) {
                Some((mv, Ok(()))) => return Ok(mv),
                Some((_, Err(error))) => eprintln!("{error}"),
                None if line.eq_ignore_ascii_case("resign") => return Err(Fault::Resigned),
                None => eprintln!("Type a move, pass or resign."),
            }
        }
    }

    /// Playing it out needs no trust either way.
    fn dead_stones(&mut self) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    fn is_timed(&self) -> bool {
        self.timed
    }

    fn finish(&mut self, referee: &Player<'_>, ending: &Ending) {
        self.show(referee);
        eprintln!("{}: {}.\n", ending.result, ending.reason);
    }
}
