//! The player's entry points for Go. They pick the smallest board that holds the game.

use super::{
    Level, Player,
    engine::{Engine, Engines},
    layout::Layout,
};
use crate::{game::{Error, Move}, registry::{GameName, Builtin}, base::{Memory, arena::take}, games::go::{Go, Rules, View}};
use bytemuck::bytes_of;

#[inline(always)]
fn engine(rules: Rules) -> Result<&'static dyn Engine, Error> {
    Go::engine::<Engines>(GameName::Go, &rules)
        .filter(|_| GameName::Go.is_built())
        .ok_or(Error::NoSuchGame)
}

impl<'a> Player<'a> {
    /// A Go player.
    ///
    /// # Errors
    /// [`Error::NoSuchGame`] for rules that [`Rules::new`] cannot make, such as zeroed ones, or as
    /// for [`set_level`](Player::set_level).
    pub fn go(
        memory: impl Into<Memory<'a>>,
        rules: Rules,
        level: Level,
        seed: u64,
    ) -> Result<Player<'a>, Error> {
        let engine = engine(rules)?;
        let mut player = Player::blank(memory.into(), engine, seed);
        player.begin(engine, Some(GameName::Go), bytes_of(&rules), level)?;
        Ok(player)
    }

    /// Starts a game of Go, whatever was played before, with both clocks reset.
    ///
    /// # Errors
    /// As for [`set_level`](Player::set_level): a larger board needs more memory.
    pub fn new_go_game(&mut self, rules: Rules) -> Result<(), Error> {
        self.begin(engine(rules)?, Some(GameName::Go), bytes_of(&rules), self.level)
    }

    /// Changes the komi or the ko rule of the game in progress. With another size, or in another
    /// game, it is [`new_go_game`](Player::new_go_game).
    ///
    /// # Errors
    /// As for that.
    pub fn set_go_rules(&mut self, rules: Rules) -> Result<(), Error> {
        match self.go_view() {
            Some(view) if view.rules() == rules => Ok(()),
            Some(view) if view.rules().size() == rules.size() => {
                engine(rules)?;
                self.write_setup(bytes_of(&rules));
                self.rewind(self.moves);
                Ok(())
            }
            _ => self.new_go_game(rules),
        }
    }

    /// The position, if the game is Go.
    pub fn go_view(&self) -> Option<View<'_>> {
        Go::view(self)
    }

    /// Starts a game with a record of `moves` legal moves, which `fill` writes.
    pub(crate) fn load_go(
        &mut self,
        rules: Rules,
        moves: usize,
        fill: impl FnOnce(&mut [Move]),
    ) -> Result<(), Error> {
        let needs = engine(rules)?.needs(bytes_of(&rules), self.level.oracle);
        let capacity = Layout::new(&needs, &self.level, 0)?.record;
        if moves > capacity.into() {
            return Err(Error::RecordFull { capacity });
        }
        self.new_go_game(rules)?;
        fill(take(&mut &mut self.memory.words_mut()[self.layout.front..], moves));
        self.rewind(moves as u16);
        Ok(())
    }
}
