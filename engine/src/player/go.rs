//! The player's entry points for Go. They pick the smallest board that holds the game.

use super::{
    Error, Level, Memory, Player,
    engine::{Engine, For},
    layout::Layout,
    least_memory,
    thought::Stage,
};
use crate::{
    Move,
    arena::take,
    go::{self, GoExpert, Rules, View},
};
use bytemuck::bytes_of;

fn engine(rules: Rules) -> &'static dyn Engine {
    match rules.size() {
        #[cfg(feature = "go-19")]
        14.. => For::<go::Board19, GoExpert>::ENGINE,
        #[cfg(feature = "go-13")]
        10.. => For::<go::Board13, GoExpert>::ENGINE,
        _ => For::<go::Board9, GoExpert>::ENGINE,
    }
}

impl<'a> Player<'a> {
    /// A Go player.
    ///
    /// # Errors
    /// As for [`set_level`](Player::set_level).
    pub fn go(
        memory: impl Into<Memory<'a>>,
        rules: Rules,
        level: Level,
        seed: u64,
    ) -> Result<Player<'a>, Error> {
        Player::with(memory.into(), engine(rules), bytes_of(&rules), level, seed)
    }

    /// The least [`Level::memory`] with which [`go`](Player::go) succeeds.
    ///
    /// # Errors
    /// If it would fail with any memory.
    pub fn go_memory_needed(rules: Rules, level: Level) -> Result<u32, Error> {
        least_memory(engine(rules), bytes_of(&rules), level)
    }

    /// Starts a game of Go, whatever was played before, with both clocks reset.
    ///
    /// # Errors
    /// As for [`set_level`](Player::set_level): a larger board needs more memory.
    pub fn new_go_game(&mut self, rules: Rules) -> Result<(), Error> {
        self.configure(engine(rules), Some(bytes_of(&rules)), self.level, 0)?;
        self.set_time_control(self.control);
        Ok(())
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
                self.configure(self.engine, Some(bytes_of(&rules)), self.level, self.moves)
            }
            _ => self.new_go_game(rules),
        }
    }

    /// The position, if the game is Go.
    pub fn go_view(&self) -> Option<View<'_>> {
        let surveyed = self.thought.stage != Stage::Idle && !self.thought.brief.goal.is_playing();
        let notes = surveyed.then(|| &self.memory.words()[self.layout.notes_at..]);
        let view = self.position::<go::Board9>().map(|board| View::new(board, notes));
        #[cfg(feature = "go-13")]
        let view = view.or_else(|| Some(View::new(self.position::<go::Board13>()?, notes)));
        #[cfg(feature = "go-19")]
        let view = view.or_else(|| Some(View::new(self.position::<go::Board19>()?, notes)));
        view
    }

    /// Starts a game with a record of `moves` legal moves, which `fill` writes.
    pub(crate) fn load_go(
        &mut self,
        rules: Rules,
        moves: usize,
        fill: impl FnOnce(&mut [Move]),
    ) -> Result<(), Error> {
        let needs = engine(rules).needs(bytes_of(&rules), self.level.oracle);
        let capacity = Layout::new(&needs, &self.level, 0)?.record;
        if moves > capacity.into() {
            return Err(Error::RecordFull { capacity });
        }
        self.new_go_game(rules)?;
        fill(take(&mut &mut self.memory.words_mut()[self.layout.front..], moves));
        self.rewind(moves as u16);
        Ok(())
    }

    /// Changes the seed by something that differs from game to game, such as the time.
    pub(crate) fn stir(&mut self, noise: u32) {
        self.seed = self.seed.branch(noise);
    }
}
