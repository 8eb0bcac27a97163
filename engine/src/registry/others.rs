//! Starts Othello, Lines of Action and atomic chess. Each has an evaluation and one size of board.

use super::{Builtin, GameInfo, GameName, GameView, Setup};
use crate::{
    driver::{Driver, driver},
    game::{RulesOnly, Side},
    games::{atomic, loa, othello},
    search::WithEvaluation,
};

pub(crate) struct Othello;

impl Othello {
    pub const INFO: GameInfo = GameInfo { title: "Othello", ..GameInfo::PLAIN };
}

impl Builtin for Othello {
    type Own = ();
    type Board<'a> = othello::Position;

    fn own(setup: Setup) -> Option<()> {
        setup.is_plain().then_some(())
    }

    fn driver(_: GameName, (): &()) -> Option<&'static dyn Driver> {
        Some(driver::<othello::Position, RulesOnly, WithEvaluation>())
    }

    fn read<T>(
        game: &impl GameView,
        read: impl FnOnce(&Self::Board<'_>) -> Option<T>,
    ) -> Option<T> {
        read(game.position()?)
    }
}

/// Both Lines of Action and LOAPS.
pub(crate) struct Loa;

impl Loa {
    pub const INFO: GameInfo = GameInfo { title: "LoA", moves_pieces: true, ..GameInfo::PLAIN };
    pub const LOAPS_INFO: GameInfo = GameInfo { title: "LOAPS", size: 7, sizes: &[7], ..Loa::INFO };

    pub fn name(rules: loa::Rules) -> GameName {
        if rules.has_points() { GameName::Loaps } else { GameName::Loa }
    }
}

impl Builtin for Loa {
    type Own = loa::Rules;
    type Board<'a> = loa::Position;

    fn own(setup: Setup) -> Option<loa::Rules> {
        let is_loaps = setup.game == GameName::Loaps;
        setup.is_plain().then_some(if is_loaps { loa::Rules::LOAPS } else { loa::Rules::STANDARD })
    }

    fn driver(game: GameName, &rules: &loa::Rules) -> Option<&'static dyn Driver> {
        (rules.is_valid() && game.is(Loa::name(rules)))
            .then(driver::<loa::Position, RulesOnly, WithEvaluation>)
    }

    fn read<T>(
        game: &impl GameView,
        read: impl FnOnce(&Self::Board<'_>) -> Option<T>,
    ) -> Option<T> {
        read(game.position()?)
    }

    fn book(game: GameName) -> Option<&'static [u8]> {
        game.is(GameName::Loaps).then_some(include_bytes!("../games/loa/loaps.book"))
    }
}

pub(crate) struct Atomic;

impl Atomic {
    pub const INFO: GameInfo = GameInfo {
        title: "Atomic",
        first: Side::White,
        moves_pieces: true,
        symmetries: 1,
        ..GameInfo::PLAIN
    };
}

impl Builtin for Atomic {
    type Own = atomic::Position;
    type Board<'a> = atomic::Position;

    fn own(setup: Setup) -> Option<atomic::Position> {
        setup.is_plain().then_some(atomic::Position::START)
    }

    fn driver(game: GameName, start: &atomic::Position) -> Option<&'static dyn Driver> {
        (game.is(GameName::Atomic) && start.is_valid())
            .then(driver::<atomic::Position, RulesOnly, WithEvaluation>)
    }

    fn read<T>(
        game: &impl GameView,
        read: impl FnOnce(&Self::Board<'_>) -> Option<T>,
    ) -> Option<T> {
        read(game.position()?)
    }

    fn book(_: GameName) -> Option<&'static [u8]> {
        Some(include_bytes!("../games/atomic/atomic.book"))
    }
}
