//! Lines of Action and LOAPS, as the player shows them.

use super::{
    Error, GameName, Player, Setup,
    builtin::Builtin,
    engine::{Engine, For},
};
use crate::{
    Cell, Gesture, Move, MoveText, Side, Square,
    expert::Judge,
    games::coordinates,
    loa::{self, Position, Rules},
};

fn game(rules: Rules) -> GameName {
    if rules.has_points() { GameName::Loaps } else { GameName::Loa }
}

impl Player<'_> {
    /// Starts a game of Lines of Action or LOAPS with a choice of rules, and both clocks reset.
    ///
    /// # Errors
    /// As for [`restart`](Player::restart).
    pub fn new_loa_game(&mut self, rules: Rules) -> Result<(), Error> {
        let engine = Loa::engine(game(rules), &rules).ok_or(Error::NoSuchGame)?;
        self.begin(engine, Some(game(rules)), bytemuck::bytes_of(&rules), self.level)
    }
}

pub(super) struct Loa;

fn size(player: &Player<'_>) -> Option<u8> {
    Some(player.position::<Position>()?.rules().size())
}

impl Builtin for Loa {
    type Own = Rules;

    fn own(setup: Setup) -> Option<Rules> {
        let rules = if setup.game == GameName::Loaps { Rules::LOAPS } else { Rules::STANDARD };
        (setup == Setup::new(setup.game)).then_some(rules)
    }

    fn engine(name: GameName, &rules: &Rules) -> Option<&'static dyn Engine> {
        (rules.is_valid() && name.is(game(rules))).then_some(For::<Position, Judge>::ENGINE)
    }

    fn setup(player: &Player<'_>) -> Option<Setup> {
        player.game.map(Setup::new)
    }

    fn cell(player: &Player<'_>, square: Square) -> Option<Cell> {
        let (position, number) =
            (player.position::<Position>()?, coordinates::number(square, size(player)?)?);
        Some(Cell {
            piece: position.piece(square),
            bonus: position.bonus(number),
            ..Cell::default()
        })
    }

    fn tally(player: &Player<'_>, side: Side) -> Option<u16> {
        let position = player.position::<Position>()?;
        Some(if position.rules().has_points() {
            position.points(side)
        } else {
            position.pieces(side).count_ones() as u16
        })
    }

    fn lead(player: &Player<'_>) -> Option<i16> {
        let position =
            player.position::<Position>().filter(|position| position.rules().has_points())?;
        Some(2 * position.lead(Side::Black) as i16)
    }

    fn gesture(player: &Player<'_>, mv: Move) -> Option<Gesture> {
        coordinates::gesture(mv, size(player)?)
    }

    fn move_between(player: &Player<'_>, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        let number = |square| coordinates::number(square, size(player)?);
        Some(coordinates::encode(player.side_to_move(), number(from?)?, number(to?)?))
    }

    fn circumstances(player: &Player<'_>) -> Option<u32> {
        let rules = player.position::<Position>()?.rules();
        Some(
            u32::from(Loa::lead(player).unwrap_or(0) as u16) << 8
                | u32::from(bytemuck::cast::<_, u8>(rules)),
        )
    }

    fn book(player: &Player<'_>) -> Option<&'static [u8]> {
        player.game?.is(GameName::Loaps).then_some(include_bytes!("../games/loa/loaps.book"))
    }

    fn square_text(player: &Player<'_>, square: Square) -> Option<MoveText> {
        coordinates::square_text(square, size(player)?)
    }

    fn text(mv: Move) -> Option<MoveText> {
        Some(loa::move_text(mv))
    }

    fn parse(player: &Player<'_>, text: &str) -> Option<Move> {
        loa::parse_move(text, player.side_to_move())
    }
}
