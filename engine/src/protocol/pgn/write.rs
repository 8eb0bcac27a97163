//! From a game to a file.

use crate::{
    game::{Game, Move, Outcome, Side},
    games::atomic::Position,
    protocol::excerpt::printable,
};
use core::fmt::{self, Write};
use heapless::String;

/// The most characters on a line of moves.
const WIDTH: usize = 79;

/// A game that displays as a PGN file in UTF-8. It ends with an empty line, so another may follow.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    start: &'a Position,
    moves: &'a [Move],
    names: [&'a str; 2],
    ending: Option<(Outcome, &'a str)>,
}

impl<'a> Record<'a> {
    /// `names` has Black's name first. `ending` has the result and its reason, if the game is over.
    /// The record stops before any illegal move.
    pub fn new(
        start: &'a Position,
        moves: &'a [Move],
        names: [&'a str; 2],
        ending: Option<(Outcome, &'a str)>,
    ) -> Record<'a> {
        Record { start, moves, names, ending }
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self.ending.map_or("*", |(outcome, _)| match outcome {
            Outcome::Win(side) => ["0-1", "1-0"][side.index()],
            Outcome::Draw => "1/2-1/2",
        });
        let fen = |position: &Position| heapless::format!(100; "{position}");
        let ([black, white], start) = (self.names, fen(self.start)?);
        f.write_str("[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n")?;
        let tags = [("White", white), ("Black", black), ("Result", result), ("Variant", "Atomic")];
        let reason = self.ending.map(|(_, reason)| ("Termination", reason));
        let set_up = (start != fen(&Position::START)?).then_some([("SetUp", "1"), ("FEN", &start)]);
        for (name, value) in tags.into_iter().chain(reason).chain(set_up.into_iter().flatten()) {
            write!(f, "[{name} \"")?;
            for letter in printable(value, 200) {
                write!(f, "{}{letter}", if matches!(letter, '\\' | '"') { "\\" } else { "" })?;
            }
            f.write_str("\"]\n")?;
        }

        // A full line before the first word makes the empty line that ends the tags.
        let mut column = WIDTH;
        let mut write = |word: &str| {
            let fits = column + word.len() < WIDTH;
            column = word.len() + if fits { column + 1 } else { 0 };
            write!(f, "{}{word}", if fits { ' ' } else { '\n' })
        };
        let mut position = self.start.playing_on();
        let mut number: u32 = start.rsplit(' ').next().and_then(|n| n.parse().ok()).unwrap_or(1);
        for (ply, &mv) in self.moves.iter().enumerate() {
            if position.check(mv).is_err() {
                break;
            }
            let mut word = String::<24>::new();
            match position.side_to_move() {
                Side::White => write!(word, "{number}. ")?,
                Side::Black if ply == 0 => write!(word, "{number}... ")?,
                Side::Black => {}
            }
            word.write_str(&position.san(mv))?;
            write(&word)?;
            number += u32::from(position.side_to_move() == Side::Black);
            position.play(mv);
        }
        write(result)?;
        f.write_str("\n\n")
    }
}
