//! Othello, as the player shows it.

use super::{
    GameName, Player, Setup,
    builtin::Builtin,
    engine::{Engine, For},
};
use crate::{
    Cell, Gesture, Move, MoveText, Side, Square,
    expert::Judge,
    othello::{self, Position},
};

pub(super) struct Othello;

impl Builtin for Othello {
    type Own = ();

    fn own(setup: Setup) -> Option<()> {
        (setup == Setup::new(GameName::Othello)).then_some(())
    }

    fn engine(_: GameName, (): &()) -> Option<&'static dyn Engine> {
        Some(For::<Position, Judge>::ENGINE)
    }

    fn setup(_: &Player<'_>) -> Option<Setup> {
        Some(Setup::new(GameName::Othello))
    }

    fn cell(player: &Player<'_>, square: Square) -> Option<Cell> {
        Some(Cell { piece: player.position::<Position>()?.disc(square), ..Cell::default() })
    }

    fn tally(player: &Player<'_>, side: Side) -> Option<u16> {
        Some(player.position::<Position>()?.count(side).into())
    }

    fn lead(player: &Player<'_>) -> Option<i16> {
        Some(
            2 * (Othello::tally(player, Side::Black)? as i16
                - Othello::tally(player, Side::White)? as i16),
        )
    }

    fn gesture(_: &Player<'_>, mv: Move) -> Option<Gesture> {
        othello::placement(mv).map(|(side, square)| Gesture {
            side,
            from: None,
            promotion: None,
            to: Some(square),
        })
    }

    fn move_between(player: &Player<'_>, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        othello::place(player.side_to_move(), to.filter(|_| from.is_none())?)
    }

    fn square_text(_: &Player<'_>, square: Square) -> Option<MoveText> {
        Othello::text(othello::place(Side::Black, square)?)
    }

    fn text(mv: Move) -> Option<MoveText> {
        othello::move_text(mv)
    }

    fn parse(player: &Player<'_>, text: &str) -> Option<Move> {
        let &[letter, digit] = text.as_bytes() else { return None };
        let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
        Othello::move_between(player, None, Some(Square { column, row: digit.wrapping_sub(b'1') }))
    }
}
