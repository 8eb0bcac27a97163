//! Othello, as the player shows it.

use super::Position;
use crate::{
    Cell, GameName, Gesture, Move, MoveText, Setup, Side, Square,
    builtin::{Builtin, Facts, Maker, Sight},
    expert::Judge,
};

pub(crate) struct Othello;

impl Othello {
    pub const FACTS: Facts = Facts { title: "Othello", has_evaluation: true, ..Facts::PLAIN };
}

impl Builtin for Othello {
    type Own = ();

    fn own(setup: Setup) -> Option<()> {
        (setup == Setup::new(GameName::Othello)).then_some(())
    }

    fn engine<M: Maker>(_: GameName, (): &()) -> Option<M::Made> {
        Some(M::make::<Position, Judge>())
    }

    fn cell(sight: &impl Sight, square: Square) -> Option<Cell> {
        Some(Cell { piece: sight.position::<Position>()?.disc(square), ..Cell::default() })
    }

    fn tally(sight: &impl Sight, side: Side) -> Option<u16> {
        Some(sight.position::<Position>()?.count(side).into())
    }

    fn lead(sight: &impl Sight) -> Option<i16> {
        Some(
            2 * (Othello::tally(sight, Side::Black)? as i16
                - Othello::tally(sight, Side::White)? as i16),
        )
    }

    fn gesture(_: &impl Sight, mv: Move) -> Option<Gesture> {
        super::placement(mv).map(|(side, square)| Gesture {
            side,
            from: None,
            promotion: None,
            to: Some(square),
        })
    }

    fn move_between(sight: &impl Sight, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        super::place(sight.side_to_move(), to.filter(|_| from.is_none())?)
    }

    fn square_text(_: &impl Sight, square: Square) -> Option<MoveText> {
        Othello::text(super::place(Side::Black, square)?)
    }

    fn text(mv: Move) -> Option<MoveText> {
        super::move_text(mv)
    }

    fn parse(sight: &impl Sight, text: &str) -> Option<Move> {
        let &[letter, digit] = text.as_bytes() else { return None };
        let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
        Othello::move_between(sight, None, Some(Square { column, row: digit.wrapping_sub(b'1') }))
    }
}
