use super::{GameDef, GameName, IfCustom, Setup};

/// The games that a program offers: the built-in ones of this build, and then its own.
///
/// ```
/// use plyweight::{GameDef, Games, othello::Position};
/// static MINE: GameDef = GameDef::of::<Position>(128, "mine", &()).done();
/// static GAMES: Games = Games::with(&[&MINE]);
///
/// assert_eq!(GAMES.named("Mine"), GAMES.numbered(128));
/// assert_eq!(GAMES.iter().count(), Games::BUILT_IN.iter().count() + 1);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Games(IfCustom<&'static [&'static GameDef]>);

impl Games {
    /// Only the built-in games.
    pub const BUILT_IN: Games = Games(IfCustom::NONE);

    /// The built-in games and these.
    ///
    /// # Panics
    /// If two of all those games share a name or a number. In a `static`, that is an error when
    /// compiling.
    pub const fn with(custom: &'static [&'static GameDef]) -> Games {
        let mut rest = custom;
        while let [game, later @ ..] = rest {
            let (mut index, info) = (0, game.info);
            while index < GameName::BUILT.len() + later.len() {
                let other = match index.checked_sub(later.len()) {
                    Some(index) => GameName::BUILT[index].info(),
                    None => later[index].info,
                };
                assert!(info.number != other.number, "two games have the same number");
                assert!(
                    !info.name.eq_ignore_ascii_case(other.name),
                    "two games have the same name"
                );
                index += 1;
            }
            rest = later;
        }
        Games(IfCustom::new(custom))
    }

    /// The game at an index of the list, as an even game on its usual board.
    pub fn get(self, index: usize) -> Option<Setup> {
        match GameName::BUILT.get(index) {
            Some(&game) => Some(Setup::new(game)),
            None => Some(Setup::of(self.0.get()?.get(index - GameName::BUILT.len())?)),
        }
    }

    /// Every game, in order.
    pub fn iter(self) -> impl Iterator<Item = Setup> + Clone {
        (0..).map_while(move |index| self.get(index))
    }

    /// The game that has a name, in any letter case.
    pub fn named(self, name: &str) -> Option<Setup> {
        self.iter().find(|setup| setup.info().name.eq_ignore_ascii_case(name))
    }

    /// The game that has a number.
    pub fn numbered(self, number: u8) -> Option<Setup> {
        self.iter().find(|setup| setup.number() == number)
    }
}
