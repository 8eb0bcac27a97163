//! What the commands need to know about a game, so that they are written once for all games.

use super::{agent::Agents, ending::Ending};
use crate::system::settings::{Settings, allocate};
use anyhow::Result;
use plyweight::{Level, Move, Player, Rng, Setup};

/// How a position is to be drawn.
#[derive(Clone, Copy, Default)]
pub struct DrawOptions {
    pub colour: bool,
    pub hint: Option<Move>,
    /// Whether to show who gets what in the count.
    pub counted: bool,
}

/// One game, with its set-up chosen.
pub trait GameAdapter: Sync {
    fn setup(&self) -> Setup;

    fn player(&self, settings: &Settings, seed: u64) -> Result<Player<'static>> {
        let mut player = settings.start(self.setup(), settings.level.memory, seed)?;
        settings.apply(&mut player)?;
        Ok(player)
    }

    /// A player that only keeps the record and knows the rules.
    fn referee(&self, seed: u64) -> Result<Player<'static>> {
        let mut level = Level::LOOKAHEAD;
        level.memory = 128 << 10;
        Ok(Player::start(allocate(level.memory)?, self.setup(), level, seed)?)
    }

    /// A random move that leaves the game about even.
    fn opening_move(&self, referee: &Player<'_>, rng: &mut Rng) -> Option<Move>;

    /// The most moves in a game. Every player's record holds them.
    fn move_limit(&self) -> usize;

    fn move_text(&self, mv: Move) -> String {
        self.setup().game.move_text(mv).unwrap_or_default().to_string()
    }

    /// The GTP commands that set up the game.
    fn gtp_setup(&self) -> Vec<String>;

    /// The position, for a terminal.
    fn draw(&self, player: &Player<'_>, options: DrawOptions) -> String;

    /// The result of a game that is over by the rules, or `None` if the players must play on.
    /// `last_chance` says that they have done so once.
    fn settle(
        &self,
        referee: &Player<'_>,
        agents: &mut Agents<'_>,
        has_played_on: bool,
    ) -> Result<Option<Ending>>;

    /// The result of a game that reached the move limit.
    fn adjudicate(&self, referee: &mut Player<'_>) -> Result<Ending>;

    /// Lets a game that is over by the rules go on.
    fn reopen(&self, _player: &mut Player<'_>) -> Result<()> {
        Ok(())
    }

    /// A finished game's record, with Black's name first, and its file's extension.
    fn record(&self, moves: &[Move], names: [&str; 2], ending: &Ending) -> (String, &'static str);
}

/// The legal moves, or none if the game is over.
pub fn legal_moves(player: &Player<'_>) -> Vec<Move> {
    let mut moves = Vec::new();
    if player.outcome().is_none() {
        player.legal_moves(|mv| moves.push(mv));
    }
    moves
}
