//! Atomic chess, as the player shows it.

use super::{
    Error, GameName, Player, Setup,
    builtin::Builtin,
    engine::{Engine, For},
};
use crate::{
    Cell, Gesture, Move, MoveText, Side, Square,
    arena::read_one,
    atomic::{self, Position},
    expert::Judge,
    games::coordinates,
};

impl Player<'_> {
    /// Starts a game of atomic chess from a position, with both clocks reset.
    ///
    /// # Errors
    /// As for [`restart`](Player::restart).
    pub fn new_atomic_game(&mut self, start: &Position) -> Result<(), Error> {
        let engine = Atomic::engine(GameName::Atomic, start).ok_or(Error::NoSuchGame)?;
        self.begin(engine, Some(GameName::Atomic), bytemuck::bytes_of(start), self.level)
    }

    /// Where the record starts, if the game is atomic chess.
    pub fn atomic_start(&self) -> Option<&Position> {
        self.game?.is(GameName::Atomic).then_some(())?;
        self.position::<Position>().map(|_| read_one(&mut self.memory.words()))
    }
}

pub(super) struct Atomic;

impl Builtin for Atomic {
    type Own = Position;

    fn own(setup: Setup) -> Option<Position> {
        (setup == Setup::new(GameName::Atomic)).then_some(Position::START)
    }

    fn engine(game: GameName, start: &Position) -> Option<&'static dyn Engine> {
        (game.is(GameName::Atomic) && start.is_valid()).then_some(For::<Position, Judge>::ENGINE)
    }

    fn setup(_: &Player<'_>) -> Option<Setup> {
        Some(Setup::new(GameName::Atomic))
    }

    fn cell(player: &Player<'_>, square: Square) -> Option<Cell> {
        let (piece, kind) = player.position::<Position>()?.piece(square).unzip();
        Some(Cell { piece, kind, ..Cell::default() })
    }

    fn tally(player: &Player<'_>, side: Side) -> Option<u16> {
        Some(player.position::<Position>()?.count(side))
    }

    fn lead(_: &Player<'_>) -> Option<i16> {
        None
    }

    fn gesture(_: &Player<'_>, mv: Move) -> Option<Gesture> {
        Some(Gesture { promotion: atomic::promotion(mv), ..coordinates::gesture(mv, 8)? })
    }

    fn move_between(player: &Player<'_>, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        let (from, to) = (coordinates::number(from?, 8)?, coordinates::number(to?, 8)?);
        Some(player.position::<Position>()?.completed(coordinates::encode(
            player.side_to_move(),
            from,
            to,
        )))
    }

    fn circumstances(player: &Player<'_>) -> Option<u32> {
        Some(player.position::<Position>()?.rights())
    }

    fn book(_: &Player<'_>) -> Option<&'static [u8]> {
        Some(include_bytes!("../games/atomic/atomic.book"))
    }

    fn square_text(_: &Player<'_>, square: Square) -> Option<MoveText> {
        coordinates::square_text(square, 8)
    }

    fn text(mv: Move) -> Option<MoveText> {
        Some(atomic::move_text(mv))
    }

    fn parse(player: &Player<'_>, text: &str) -> Option<Move> {
        player.position::<Position>()?.parse_move(text)
    }
}
