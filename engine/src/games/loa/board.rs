//! Lines of Action and LOAPS, as the player shows them.

use super::{Position, Rules};
use crate::{game::{Cell, MoveInfo, Move, MoveText, Side, Square, Judge}, registry::{GameName, Setup, Builtin, GameInfo, Maker, GameView}, games::coordinates};

pub(crate) struct Loa;

impl Loa {
    pub const FACTS: GameInfo =
        GameInfo { title: "LoA", moves_pieces: true, has_evaluation: true, ..GameInfo::PLAIN };
    pub const LOAPS_FACTS: GameInfo = GameInfo { title: "LOAPS", size: 7, sizes: &[7], ..Loa::FACTS };
}

fn size(view: &impl GameView) -> Option<u8> {
    Some(view.position::<Position>()?.rules().size())
}

impl Builtin for Loa {
    type Own = Rules;

    fn own(setup: Setup) -> Option<Rules> {
        let rules = if setup.game == GameName::Loaps { Rules::LOAPS } else { Rules::STANDARD };
        (setup == Setup::new(setup.game)).then_some(rules)
    }

    fn engine<M: Maker>(name: GameName, &rules: &Rules) -> Option<M::Made> {
        (rules.is_valid() && name.is(rules.game())).then(M::make::<Position, Judge>)
    }

    fn cell(view: &impl GameView, square: Square) -> Option<Cell> {
        let (position, number) =
            (view.position::<Position>()?, coordinates::number(square, size(view)?)?);
        Some(Cell {
            piece: position.piece(square),
            bonus: position.bonus(number),
            ..Cell::default()
        })
    }

    fn tally(view: &impl GameView, side: Side) -> Option<u16> {
        let position = view.position::<Position>()?;
        Some(if position.rules().has_points() {
            position.points(side)
        } else {
            position.pieces(side).count_ones() as u16
        })
    }

    fn lead(view: &impl GameView) -> Option<i16> {
        let position =
            view.position::<Position>().filter(|position| position.rules().has_points())?;
        Some(2 * position.lead(Side::Black) as i16)
    }

    fn move_info(view: &impl GameView, mv: Move) -> Option<MoveInfo> {
        coordinates::move_info(mv, size(view)?)
    }

    fn move_between(view: &impl GameView, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        let number = |square| coordinates::number(square, size(view)?);
        Some(coordinates::encode(view.side_to_move(), number(from?)?, number(to?)?))
    }

    fn circumstances(view: &impl GameView) -> Option<u32> {
        let rules = view.position::<Position>()?.rules();
        Some(
            u32::from(Loa::lead(view).unwrap_or(0) as u16) << 8
                | u32::from(bytemuck::cast::<_, u8>(rules)),
        )
    }

    fn book(view: &impl GameView) -> Option<&'static [u8]> {
        view.game()?.is(GameName::Loaps).then_some(include_bytes!("loaps.book"))
    }

    fn square_text(view: &impl GameView, square: Square) -> Option<MoveText> {
        coordinates::square_text(square, size(view)?)
    }

    fn text(mv: Move) -> Option<MoveText> {
        Some(super::move_text(mv))
    }

    fn parse(view: &impl GameView, text: &str) -> Option<Move> {
        super::parse_move(text, view.side_to_move())
    }
}
