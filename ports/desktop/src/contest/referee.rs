//! Plays one game, and holds both sides to the rules and the clock.

use super::{
    Entrant, Openings, derive_seed,
    seat::{Fault, Seats, Turn},
};
use crate::table::{Ending, Table};
use anyhow::Result;
use plyweight::{
    Move, Player, Side,
    clock::{Clock, TimeControl},
};
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// One of a pair of games, which share their opening.
pub struct Fixture<'a> {
    pub table: &'a dyn Table,
    /// A, then B.
    pub entrants: [&'a Entrant; 2],
    /// The side that A has.
    pub a_side: Side,
    /// The pair's seed.
    pub seed: u64,
    pub openings: &'a Openings,
    pub control: Option<TimeControl>,
    /// Milliseconds for a reply that no clock covers.
    pub timeout: Option<u32>,
}

/// A finished game, as it is stored. Pairs of values are A's, then B's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// `black` or `white`.
    pub a_side: String,
    /// 1, 0.5 or 0.
    pub a_score: f64,
    pub result: String,
    pub reason: String,
    pub moves: Vec<String>,
    pub seconds: [f64; 2],
    /// The moves that each was asked for.
    pub turns: [u32; 2],
}

impl Played {
    /// Whether it was lost on time or by a fault.
    pub fn is_forfeit(&self) -> bool {
        self.result.ends_with(['T', 'F'])
    }
}

/// A game in progress. Pairs of values are Black's, then White's.
struct Game<'a> {
    table: &'a dyn Table,
    referee: Player<'static>,
    moves: Vec<Move>,
    clocks: Option<[Clock; 2]>,
    spent: [Duration; 2],
    turns: [u32; 2],
}

impl Fixture<'_> {
    /// Returns the game, its record, and the record's extension.
    pub fn play(&self) -> Result<(Played, (String, &'static str))> {
        let mut game = Game {
            table: self.table,
            referee: self.table.referee(self.seed)?,
            moves: Vec::new(),
            clocks: self.control.map(|control| [Clock::new(control); 2]),
            spent: Default::default(),
            turns: [0; 2],
        };
        let entrant = |side: Side| self.entrants[usize::from(side != self.a_side)];
        let names = Side::BOTH.map(|side| &entrant(side).name[..]);
        if self.entrants.iter().any(|entrant| entrant.is_person()) {
            super::person::announce(names);
        }
        let sit = |side: Side| {
            let seed = derive_seed(self.seed, (2 * self.a_side.index() + side.index()) as u64);
            entrant(side)
                .sit(self.table, seed, self.control, self.timeout)
                .map_err(|fault| fault.ending(side))
        };
        let ending = match sit(Side::Black).and_then(|black| Ok([black, sit(Side::White)?])) {
            Ok(mut seats) => {
                let ending = game.run(&mut seats, &self.openings.choose(self.table, self.seed)?)?;
                seats.iter_mut().for_each(|seat| seat.finish(&game.referee, &ending));
                ending
            }
            Err(ending) => ending,
        };
        let record = self.table.record(&game.moves, names, &ending);
        let order = [self.a_side.index(), (!self.a_side).index()];
        let played = Played {
            a_side: self.a_side.to_string(),
            a_score: f64::from(ending.outcome.half_points(self.a_side)) / 2.0,
            result: ending.result,
            reason: ending.reason,
            moves: game.moves.iter().map(|&mv| self.table.move_text(mv)).collect(),
            seconds: order.map(|side| game.spent[side].as_micros() as f64 / 1e6),
            turns: order.map(|side| game.turns[side]),
        };
        Ok((played, record))
    }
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
