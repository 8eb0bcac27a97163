//! Othello, as the player shows it.

use super::Position;
use crate::{game::{Cell, MoveInfo, Move, MoveText, Side, Square, Judge}, registry::{GameName, Setup, Builtin, GameInfo, Maker, GameView}};

pub(crate) struct Othello;

impl Othello {
    pub const FACTS: GameInfo = GameInfo { title: "Othello", has_evaluation: true, ..GameInfo::PLAIN };
}

impl Builtin for Othello {
    type Own = ();

    fn own(setup: Setup) -> Option<()> {
        (setup == Setup::new(GameName::Othello)).then_some(())
    }

    fn engine<M: Maker>(_: GameName, (): &()) -> Option<M::Made> {
        Some(M::make::<Position, Judge>())
    }

    fn cell(view: &impl GameView, square: Square) -> Option<Cell> {
        Some(Cell { piece: view.position::<Position>()?.disc(square), ..Cell::default() })
    }

    fn tally(view: &impl GameView, side: Side) -> Option<u16> {
        Some(view.position::<Position>()?.count(side).into())
    }

    fn lead(view: &impl GameView) -> Option<i16> {
        Some(
            2 * (Othello::tally(view, Side::Black)? as i16
                - Othello::tally(view, Side::White)? as i16),
        )
    }

    fn move_info(_: &impl GameView, mv: Move) -> Option<MoveInfo> {
        super::placement(mv).map(|(side, square)| MoveInfo {
            side,
            from: None,
            promotion: None,
            to: Some(square),
        })
    }

    fn move_between(view: &impl GameView, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        super::place(view.side_to_move(), to.filter(|_| from.is_none())?)
    }

    fn square_text(_: &impl GameView, square: Square) -> Option<MoveText> {
        Othello::text(super::place(Side::Black, square)?)
    }

    fn text(mv: Move) -> Option<MoveText> {
        super::move_text(mv)
    }

    fn parse(view: &impl GameView, text: &str) -> Option<Move> {
        let &[letter, digit] = text.as_bytes() else { return None };
        let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
        Othello::move_between(view, None, Some(Square { column, row: digit.wrapping_sub(b'1') }))
    }
}
