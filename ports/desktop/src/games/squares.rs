//! The adapter for Othello, Lines of Action and atomic chess, whose pieces stand on squares. In
//! these games the rules alone decide the result.

use super::{
    adapter::{DrawOptions, GameAdapter, legal_moves},
    agent::Agents,
    ending::Ending,
    pgn,
};
use anyhow::Result;
use plyweight::{
    GameName, Move, Outcome, Player, Rng, Setup, Side, Square, atomic::Position, go::Score,
};

// Colours are indices into the terminal's 256-colour palette.
const FELT: [u8; 2] = [28, 22];
const WOOD: [u8; 2] = [180, 137];
const PIECES: [u8; 2] = [16, 231];
const FIGURES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];
const MARKS: [u8; 2] = [214, 124];

pub struct SquaresAdapter(pub Setup);

impl SquaresAdapter {
    fn paint(&self, player: &Player<'_>, hint: Option<Move>) -> String {
        let is_wood = self.0.game.moves_pieces();
        let (grounds, mark) = (if is_wood { WOOD } else { FELT }, MARKS[usize::from(is_wood)]);
        let touches = |mv, square| {
            player.gesture(mv).is_some_and(|mv| [mv.from, mv.to].contains(&Some(square)))
        };
        let open = if is_wood { Vec::new() } else { legal_moves(player) };
        let name = |column, row| player.square_text(Square { column, row }).unwrap_or_default();
        let mut text = (0..self.0.size)
            .fold("  ".to_owned(), |text, column| format!("{text} {} ", &name(column, 0)[..1]));
        for square @ Square { column, row } in Square::all(self.0.size) {
            if column == 0 {
                text += &format!("\n{} ", &name(0, row)[1..]);
            }
            let cell = player.cell(square);
            let (ink, symbol) = match cell.piece {
                Some(side) => {
                    (PIECES[side.index()], cell.kind.map_or('●', |kind| FIGURES[kind as usize]))
                }
                None if cell.bonus > 0 => (mark, char::from(b'0' + cell.bonus)),
                None => {
                    (PIECES[0], if open.iter().any(|&mv| touches(mv, square)) { '·' } else { ' ' })
                }
            };
            let [left, right] = match player.record().last() {
                _ if hint.is_some_and(|mv| touches(mv, square)) => ['>', '<'],
                Some(&mv) if touches(mv, square) => ['(', ')'],
                _ => [' '; 2],
            };
            let ground = grounds[usize::from(column + row) % 2];
            text += &format!(
                "\x1b[48;5;{ground};38;5;{mark}m{left}\x1b[38;5;{ink}m{symbol}\x1b[38;5;{mark}m{right}\x1b[0m"
            );
        }
        text
    }
}

impl GameAdapter for SquaresAdapter {
    fn setup(&self) -> Setup {
        self.0
    }

    fn opening_move(&self, referee: &Player<'_>, rng: &mut Rng) -> Option<Move> {
        let moves = legal_moves(referee);
        moves.get(usize::from(rng.below(moves.len() as u16))).copied()
    }

    fn move_limit(&self) -> usize {
        self.0.length_cap().unwrap_or(0).into()
    }

    fn gtp_setup(&self) -> Vec<String> {
        vec![format!("boardsize {}", self.0.size), "clear_board".into()]
    }

    fn draw(&self, player: &Player<'_>, options: DrawOptions) -> String {
        let board = if options.colour {
            self.paint(player, options.hint)
        } else {
            player.diagram().to_string()
        };
        if self.0.game == GameName::Atomic {
            return board;
        }
        let [black, white] = Side::BOTH.map(|side| player.tally(side));
        let [x, o] = if options.colour { [""; 2] } else { [" (X)", " (O)"] };
        format!("{board}\n\nBlack{x} {black}, White{o} {white}")
    }

    fn settle(&self, referee: &Player<'_>, _: &mut Agents<'_>, _: bool) -> Result<Option<Ending>> {
        Ok(referee.outcome().map(|outcome| {
            let lead =
                referee.lead().map(Score::from_halves).filter(|lead| lead.outcome() == outcome);
            let result = match (lead, outcome) {
                (Some(lead), _) => lead.result().to_string(),
                (None, Outcome::Win(side)) => ["B+", "W+"][side.index()].into(),
                (None, Outcome::Draw) => "0".into(),
            };
            Ending { outcome, result, reason: "ended by the rules".into() }
        }))
    }

    fn adjudicate(&self, _: &mut Player<'_>) -> Result<Ending> {
        Ok(Ending {
            outcome: Outcome::Draw,
            result: "0".into(),
            reason: "drawn at the move limit".into(),
        })
    }

    /// Chess is written as PGN. Other games are one line of moves, which `--openings` can also
    /// read.
    fn record(&self, moves: &[Move], names: [&str; 2], ending: &Ending) -> (String, &'static str) {
        if self.0.game == GameName::Atomic {
            return (pgn::write(&Position::START, moves, names, Some(ending)), "pgn");
        }
        (moves.iter().map(|&mv| self.move_text(mv)).collect::<Vec<_>>().join(" ") + "\n", "txt")
    }
}
