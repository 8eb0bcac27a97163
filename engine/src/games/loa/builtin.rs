//! Lines of Action and LOAPS, as the player shows them.

use super::{Position, Rules};
use crate::{
    Cell, GameName, Gesture, Move, MoveText, Setup, Side, Square,
    builtin::{Builtin, Facts, Maker, Sight},
    expert::Judge,
    games::coordinates,
};

pub(crate) struct Loa;

impl Loa {
    pub const FACTS: Facts =
        Facts { title: "LoA", moves_pieces: true, has_evaluation: true, ..Facts::PLAIN };
    pub const LOAPS_FACTS: Facts = Facts { title: "LOAPS", size: 7, sizes: &[7], ..Loa::FACTS };
}

fn size(sight: &impl Sight) -> Option<u8> {
    Some(sight.position::<Position>()?.rules().size())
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

    fn cell(sight: &impl Sight, square: Square) -> Option<Cell> {
        let (position, number) =
            (sight.position::<Position>()?, coordinates::number(square, size(sight)?)?);
        Some(Cell {
            piece: position.piece(square),
            bonus: position.bonus(number),
            ..Cell::default()
        })
    }

    fn tally(sight: &impl Sight, side: Side) -> Option<u16> {
        let position = sight.position::<Position>()?;
        Some(if position.rules().has_points() {
            position.points(side)
        } else {
            position.pieces(side).count_ones() as u16
        })
    }

    fn lead(sight: &impl Sight) -> Option<i16> {
        let position =
            sight.position::<Position>().filter(|position| position.rules().has_points())?;
        Some(2 * position.lead(Side::Black) as i16)
    }

    fn gesture(sight: &impl Sight, mv: Move) -> Option<Gesture> {
        coordinates::gesture(mv, size(sight)?)
    }

    fn move_between(sight: &impl Sight, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        let number = |square| coordinates::number(square, size(sight)?);
        Some(coordinates::encode(sight.side_to_move(), number(from?)?, number(to?)?))
    }

    fn circumstances(sight: &impl Sight) -> Option<u32> {
        let rules = sight.position::<Position>()?.rules();
        Some(
            u32::from(Loa::lead(sight).unwrap_or(0) as u16) << 8
                | u32::from(bytemuck::cast::<_, u8>(rules)),
        )
    }

    fn book(sight: &impl Sight) -> Option<&'static [u8]> {
        sight.game()?.is(GameName::Loaps).then_some(include_bytes!("loaps.book"))
    }

    fn square_text(sight: &impl Sight, square: Square) -> Option<MoveText> {
        coordinates::square_text(square, size(sight)?)
    }

    fn text(mv: Move) -> Option<MoveText> {
        Some(super::move_text(mv))
    }

    fn parse(sight: &impl Sight, text: &str) -> Option<Move> {
        super::parse_move(text, sight.side_to_move())
    }
}
