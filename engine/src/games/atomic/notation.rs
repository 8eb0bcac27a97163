//! Moves as text: UCI's, and standard algebraic notation.

use super::Position;
use crate::{
    game::{Game, Move, MoveText, Outcome, Piece},
    games::coordinates::{self, name, squares},
};

/// The promotion piece, indexed by bits 13 to 15 of a move.
const PROMOTIONS: [Option<Piece>; 5] =
    [None, Some(Piece::Knight), Some(Piece::Bishop), Some(Piece::Rook), Some(Piece::Queen)];

/// The piece that a move promotes a pawn to, if any.
pub fn promotion(mv: Move) -> Option<Piece> {
    *PROMOTIONS.get(usize::from(mv.0 >> 13))?
}

pub(super) fn promoted(mv: Move, piece: Piece) -> Move {
    Move(mv.0 | (piece as u16) << 13)
}

/// A move as UCI writes it, such as `e2e4` or `a7a8q`.
pub fn move_text(mv: Move) -> MoveText {
    let (from, to) = squares(mv);
    let ([a, b], [c, d], piece) = (name(from), name(to), promotion(mv));
    let letters = [a, b, c, d, piece.map_or(0, |piece| piece.letter().to_ascii_lowercase())];
    MoveText::spelt(&letters[..4 + usize::from(piece.is_some())])
}

impl Position {
    /// A legal move in standard algebraic notation, such as `Nxf7#`.
    pub fn san(&self, mv: Move) -> MoveText {
        let (mut text, mut next) = (self.plain_san(mv), *self);
        next.play(mv);
        if matches!(next.outcome(), Some(Outcome::Win(_))) {
            text.push(b'#');
        } else if next.is_check() {
            text.push(b'+');
        }
        text
    }

    fn plain_san(&self, mv: Move) -> MoveText {
        let ((from, to), mut text) = (squares(mv), MoveText::default());
        let (piece, captures, [file, rank]) =
            (self.kind(from), self.blast(from, to) != 0, name(from));
        match piece {
            Some(Piece::King) if from.abs_diff(to) == 2 => {
                return MoveText::spelt(if to > from { b"O-O" } else { b"O-O-O" });
            }
            Some(Piece::Pawn) if captures => text.push(file),
            Some(Piece::Pawn) | None => {}
            Some(kind) => {
                let (mut has_rival, mut shares_file, mut shares_rank) = (false, false, false);
                self.legal_moves(|other| {
                    let (start, end) = squares(other);
                    if end == to && start != from && self.kind(start) == piece {
                        has_rival = true;
                        (shares_file, shares_rank) = (
                            shares_file || start % 8 == from % 8,
                            shares_rank || start / 8 == from / 8,
                        );
                    }
                });
                let letters = [
                    (kind.letter(), true),
                    (file, has_rival && (!shares_file || shares_rank)),
                    (rank, shares_file),
                ];
                letters
                    .into_iter()
                    .filter(|letter| letter.1)
                    .for_each(|letter| text.push(letter.0));
            }
        }
        let promotion_text = promotion(mv).into_iter().flat_map(|piece| [b'=', piece.letter()]);
        captures
            .then_some(b'x')
            .into_iter()
            .chain(name(to))
            .chain(promotion_text)
            .for_each(|letter| text.push(letter));
        text
    }

    /// Parses a move in UCI notation or in standard algebraic notation. A UCI move is not checked
    /// for legality. A promotion that names no piece makes a queen.
    pub fn parse_move(&self, text: &str) -> Option<Move> {
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        if let Some((mv, [b'=', rest @ ..] | rest)) =
            coordinates::read_move(text, self.side_to_move())
        {
            return match rest {
                [] => Some(self.completed(mv)),
                [letter] => Some(promoted(
                    mv,
                    Piece::lettered(*letter).filter(|&piece| PROMOTIONS.contains(&Some(piece)))?,
                )),
                _ => None,
            };
        }
        // `b4` is a pawn's move, and `bxc3` is a bishop's only if no pawn can make it.
        let normalised = |letter: u8| {
            (!matches!(letter, b'x' | b'X' | b'=' | b'-')).then_some(if letter == b'0' {
                b'O'
            } else {
                letter
            })
        };
        let (mut exact, mut loose) = (None, None);
        self.legal_moves(|mv| {
            let san = self.plain_san(mv);
            let (own, given) =
                (san.bytes().filter_map(normalised), text.bytes().filter_map(normalised));
            exact = exact.or(own.clone().eq(given.clone()).then_some(mv));
            let lower = |letter: u8| letter.to_ascii_lowercase();
            let queen = (promotion(mv) == Some(Piece::Queen) && !text.ends_with(['q', 'Q']))
                .then_some(b'q');
            loose = loose.or(own.map(lower).eq(given.map(lower).chain(queen)).then_some(mv));
        });
        exact.or(loose)
    }

    /// Adds a promotion to a queen if the move takes a pawn to the last rank.
    pub(crate) fn completed(&self, mv: Move) -> Move {
        let (from, to) = squares(mv);
        if self.kind(from) == Some(Piece::Pawn) && !(8..56).contains(&to) {
            promoted(mv, Piece::Queen)
        } else {
            mv
        }
    }
}
