//! Atomic chess, as the player shows it.

use super::Position;
use crate::{game::{Cell, MoveInfo, Move, MoveText, Side, Square, Judge}, registry::{GameName, Setup, Builtin, GameInfo, Maker, GameView}, games::coordinates};

pub(crate) struct Atomic;

impl Atomic {
    pub const FACTS: GameInfo = GameInfo {
        title: "Atomic",
        first: Side::White,
        moves_pieces: true,
        is_symmetric: false,
        has_evaluation: true,
        ..GameInfo::PLAIN
    };
}

impl Builtin for Atomic {
    type Own = Position;

    fn own(setup: Setup) -> Option<Position> {
        (setup == Setup::new(GameName::Atomic)).then_some(Position::START)
    }

    fn engine<M: Maker>(game: GameName, start: &Position) -> Option<M::Made> {
        (game.is(GameName::Atomic) && start.is_valid()).then(M::make::<Position, Judge>)
    }

    fn cell(view: &impl GameView, square: Square) -> Option<Cell> {
        let (piece, kind) = view.position::<Position>()?.piece(square).unzip();
        Some(Cell { piece, kind, ..Cell::default() })
    }

    fn tally(view: &impl GameView, side: Side) -> Option<u16> {
        Some(view.position::<Position>()?.count(side))
    }

    fn move_info(_: &impl GameView, mv: Move) -> Option<MoveInfo> {
        Some(MoveInfo { promotion: super::promotion(mv), ..coordinates::move_info(mv, 8)? })
    }

    fn move_between(view: &impl GameView, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        let (from, to) = (coordinates::number(from?, 8)?, coordinates::number(to?, 8)?);
        Some(view.position::<Position>()?.completed(coordinates::encode(
            view.side_to_move(),
            from,
            to,
        )))
    }

    fn circumstances(view: &impl GameView) -> Option<u32> {
        Some(view.position::<Position>()?.rights())
    }

    fn book(_: &impl GameView) -> Option<&'static [u8]> {
        Some(include_bytes!("atomic.book"))
    }

    fn square_text(_: &impl GameView, square: Square) -> Option<MoveText> {
        coordinates::square_text(square, 8)
    }

    fn text(mv: Move) -> Option<MoveText> {
        Some(super::move_text(mv))
    }

    fn parse(view: &impl GameView, text: &str) -> Option<Move> {
        view.position::<Position>()?.parse_move(text)
    }
}
