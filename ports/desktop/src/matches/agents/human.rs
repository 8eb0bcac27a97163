//! An agent for a person at the terminal. It writes to standard error, so that standard output
//! holds only the results.

use crate::{
    games::{
        adapter::{DrawOptions, GameAdapter},
        agent::{Agent, Fault, Turn},
        ending::Ending,
    },
    system::{
        console,
        shutdown::stop_run,
        terminal::{self, Keyboard},
    },
};
use plyweight::{Move, Player, Side};
use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

pub struct HumanAgent<'a> {
    pub adapter: &'a dyn GameAdapter,
    pub timed: bool,
    pub keyboard: &'static Keyboard,
}

/// Names the next game's players. At a terminal, it then waits until the person is ready.
pub fn announce(names: [&str; 2]) -> anyhow::Result<()> {
    let [black, white] = names.map(|name| console::printable(name, 60));
    eprintln!("\nNext game. Black: {black}. White: {white}.");
    if std::io::IsTerminal::is_terminal(&std::io::stdin()) {
        eprintln!("Press Enter to start, or type quit.");
        // Other lines are dropped, because they may be moves typed too late for the last game.
        loop {
            match Keyboard::get()?.read_line(Duration::MAX).as_deref() {
                Ok("") => break,
                Ok("quit") | Err(_) => stop_run(),
                Ok(_) => {}
            }
        }
    }
    Ok(())
}

impl HumanAgent<'_> {
    fn show(&self, referee: &Player<'_>) {
        let colour = terminal::has_colour(&std::io::stderr());
        let options = DrawOptions { colour, ..DrawOptions::default() };
        eprintln!("\n{}\n", self.adapter.draw(referee, options));
    }
}

impl Agent for HumanAgent<'_> {
    fn tell(&mut self, side: Side, mv: Move) -> Result<(), Fault> {
        eprintln!("{side}: {}", self.adapter.move_text(mv));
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
            let timeout = left(side).map(|time| time.saturating_sub(start.elapsed()));
            match (timeout, left(!side)) {
                (Some(own), Some(other)) => {
                    eprint!("{side} ({own:.1?} left; they have {other:.1?})> ")
                }
                _ => eprint!("{side}> "),
            }
            let line = match self.keyboard.read_line(timeout.unwrap_or(Duration::MAX)) {
                Ok(line) if !line.eq_ignore_ascii_case("quit") => line,
                Err(RecvTimeoutError::Timeout) => return Err(Fault::OutOfTime),
                _ => stop_run(),
            };
            match turn.referee.board().parse_move(&line).map(|mv| (mv, turn.referee.check(mv))) {
                Some((mv, Ok(()))) => return Ok(mv),
                Some((_, Err(error))) => eprintln!("{error}"),
                None if line.eq_ignore_ascii_case("resign") => return Err(Fault::Resigned),
                None => eprintln!("Type a move, pass, resign, or quit to stop for now."),
            }
        }
    }

    fn is_timed(&self) -> bool {
        self.timed
    }

    fn finish(&mut self, referee: &Player<'_>, ending: &Ending) {
        self.show(referee);
        eprintln!("{}: {}.\n", ending.result, ending.reason);
    }
}
