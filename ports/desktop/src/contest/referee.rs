//! Plays one board game, and holds both sides to the rules and the clock.

use super::{
    Finished, Fixture, Openings,
    seat::{Fault, Seats, Turn},
};
use crate::{ending::Ending, table::Table};
use anyhow::{Context, Result};
use plyweight::{Move, Player, Side, clock::Clock};
use std::time::{Duration, Instant};

/// A game in progress. Pairs of values are Black's, then White's.
struct Game<'a> {
    table: &'a dyn Table,
    referee: Player<'static>,
    moves: Vec<Move>,
    clocks: Option<[Clock; 2]>,
    spent: [Duration; 2],
    turns: [u32; 2],
}

pub fn play(
    fixture: &Fixture<'_>,
    table: &dyn Table,
    openings: &Openings,
    names: [&str; 2],
    on_start: &dyn Fn() -> Result<()>,
) -> Result<Finished> {
    let mut game = Game {
        table,
        referee: table.referee(fixture.seed)?,
        moves: Vec::new(),
        clocks: fixture.control.map(|control| [Clock::new(control); 2]),
        spent: Default::default(),
        turns: [0; 2],
    };
    if fixture.entrants.iter().any(|entrant| entrant.is_person()) {
        super::person::announce(names)?;
    }
    let sit = |side: Side| {
        let (entrant, seed) = fixture.entrant(side);
        entrant
            .sit(table, seed, fixture.control, fixture.timeout)
            .with_context(|| format!("cannot start {:?}", entrant.name))
    };
    // A player that cannot start has not lost a game: the command or the machine is at fault.
    let mut seats = [sit(Side::Black)?, sit(Side::White)?];
    on_start()?;
    let ending = game.run(&mut seats, &openings.choose(table, fixture.seed)?)?;
    seats.iter_mut().for_each(|seat| seat.finish(&game.referee, &ending));
    let record = table.record(&game.moves, names, &ending);
    let moves = game.moves.iter().map(|&mv| table.move_text(mv)).collect();
    Ok(Finished { ending, moves, spent: game.spent, turns: game.turns, record })
}

impl Game<'_> {
    fn run(&mut self, seats: &mut Seats<'_>, opening: &[Move]) -> Result<Ending> {
        // The moves made when the players were told to play on.
        let mut resumed = None;
        loop {
            if self.referee.outcome().is_some() {
                // Each side gets a turn, whoever passed last.
                if resumed.is_none_or(|moves| self.moves.len() >= moves + 2)
                    && let Some(ending) =
                        self.table.settle(&self.referee, seats, resumed.is_some())?
                {
                    return Ok(ending);
                }
                resumed = resumed.or(Some(self.moves.len()));
                self.table.reopen(&mut self.referee)?;
            }
            if self.referee.record().len() >= self.table.move_limit() {
                return self.table.adjudicate(&mut self.referee);
            }
            let (side, given) =
                (self.referee.side_to_move(), opening.get(self.moves.len()).copied());
            let mv = match given.map_or_else(|| self.ask(seats, resumed.is_some()), Ok) {
                Ok(mv) => mv,
                Err(fault) => return Ok(fault.ending(side)),
            };
            if let Err(error) = self.referee.play(mv) {
                return Ok(Fault::Forfeit(format!("{error}, at {}", self.table.move_text(mv)))
                    .ending(side));
            }
            self.moves.push(mv);
            for listener in Side::BOTH.into_iter().filter(|&other| other != side || given.is_some())
            {
                if let Err(fault) = seats[listener.index()].tell(side, mv) {
                    return Ok(fault.ending(listener));
                }
            }
        }
    }

    /// Gets a move from the side to move, on its clock.
    fn ask(&mut self, seats: &mut Seats<'_>, cleanup: bool) -> Result<Move, Fault> {
        let turn = Turn { referee: &self.referee, clocks: self.clocks, cleanup };
        let side = turn.side().index();
        seats[side].prepare(&turn)?;
        let (start, before) = (Instant::now(), self.spent[side]);
        let mv = seats[side].choose(&turn);
        self.spent[side] += start.elapsed();
        self.turns[side] += 1;
        // Charging the change in the total keeps fractions of a millisecond from being free.
        let charge = (self.spent[side].as_millis() - before.as_millis()) as u32;
        let clocks = self.clocks.as_mut().filter(|_| seats[side].is_timed());
        let in_time = clocks.is_none_or(|clocks| clocks[side].charge(charge).is_ok());
        mv.and_then(|mv| if in_time { Ok(mv) } else { Err(Fault::OutOfTime) })
    }
}
