//! Atomic chess, as the player shows it.

use super::Position;
use crate::{
    Cell, GameName, Gesture, Move, MoveText, Setup, Side, Square,
    builtin::{Builtin, Facts, Maker, Sight},
    expert::Judge,
    games::coordinates,
};

pub(crate) struct Atomic;

impl Atomic {
    pub const FACTS: Facts = Facts {
        title: "Atomic",
        first: Side::White,
        moves_pieces: true,
        is_symmetric: false,
        has_evaluation: true,
        ..Facts::PLAIN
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

    fn cell(sight: &impl Sight, square: Square) -> Option<Cell> {
        let (piece, kind) = sight.position::<Position>()?.piece(square).unzip();
        Some(Cell { piece, kind, ..Cell::default() })
    }

    fn tally(sight: &impl Sight, side: Side) -> Option<u16> {
        Some(sight.position::<Position>()?.count(side))
    }

    fn gesture(_: &impl Sight, mv: Move) -> Option<Gesture> {
        Some(Gesture { promotion: super::promotion(mv), ..coordinates::gesture(mv, 8)? })
    }

    fn move_between(sight: &impl Sight, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        let (from, to) = (coordinates::number(from?, 8)?, coordinates::number(to?, 8)?);
        Some(sight.position::<Position>()?.completed(coordinates::encode(
            sight.side_to_move(),
            from,
            to,
        )))
    }

    fn circumstances(sight: &impl Sight) -> Option<u32> {
        Some(sight.position::<Position>()?.rights())
    }

    fn book(_: &impl Sight) -> Option<&'static [u8]> {
        Some(include_bytes!("atomic.book"))
    }

    fn square_text(_: &impl Sight, square: Square) -> Option<MoveText> {
        coordinates::square_text(square, 8)
    }

    fn text(mv: Move) -> Option<MoveText> {
        Some(super::move_text(mv))
    }

    fn parse(sight: &impl Sight, text: &str) -> Option<Move> {
        sight.position::<Position>()?.parse_move(text)
    }
}
