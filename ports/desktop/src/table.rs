//! What the commands need to know about a game, so that they are written once for all games.

use crate::{contest::Seats, go::GoTable, settings::Settings};
use anyhow::Result;
use clap::ValueEnum;
use plyweight::{Move, Outcome, Player, Rng, Side, go::Score};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameName {
    #[default]
    Go,
}

/// The game, and its board.
#[derive(clap::Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// The game
    #[arg(long, value_enum, default_value_t)]
    pub game: GameName,
    /// Points along the side of a Go board, 5 to 19
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u8).range(5..=19))]
    pub size: u8,
    /// Points added to White's score in Go [default: 7.5, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true, value_parser = komi)]
    pub komi: Option<f64>,
}

fn komi(text: &str) -> Result<f64> {
    Ok(f64::from(text.parse::<Score>()?.halves()) / 2.0)
}

impl Choice {
    pub fn table(&self) -> Result<Box<dyn Table>> {
        match self.game {
            GameName::Go => Ok(Box::new(GoTable::new(self)?)),
        }
    }
}

/// How a game ended.
pub struct Ending {
    pub outcome: Outcome,
    /// As a record writes it: `B+2.5`.
    pub result: String,
    pub reason: String,
}

impl Ending {
    /// A loss by resignation (`R`), on time (`T`) or by forfeit (`F`).
    pub fn loss(loser: Side, letter: char, reason: String) -> Ending {
        let result = format!("{}+{letter}", ["W", "B"][loser.index()]);
        Ending { outcome: Outcome::Win(!loser), result, reason }
    }
}

/// How a position is to be drawn.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub colour: bool,
    pub hint: Option<Move>,
    /// Whether to show who gets what in the count.
    pub counted: bool,
}

/// One game, with its set-up chosen.
pub trait Table: Sync {
    fn player(&self, settings: &Settings, seed: u64) -> Result<Player<'static>>;

    /// A player that only keeps the record and knows the rules.
    fn referee(&self, seed: u64) -> Result<Player<'static>>;

    /// A random move that leaves the game about even.
    fn opening_move(&self, referee: &Player<'_>, rng: &mut Rng) -> Option<Move>;

    /// The most moves in a game. Every player's record holds them.
    fn move_limit(&self) -> usize;

    fn move_text(&self, mv: Move) -> String;

    fn parse_move(&self, text: &str, side: Side) -> Option<Move>;

    /// The GTP commands that set up the game.
    fn gtp_setup(&self) -> Vec<String>;

    /// The position, for a terminal.
    fn draw(&self, player: &Player<'_>, look: Look) -> String;

    /// The result of a game that is over by the rules, or `None` if the players must play on.
    /// `last_chance` says that they have done so once.
    fn settle(
        &self,
        referee: &Player<'_>,
        seats: &mut Seats<'_>,
        last_chance: bool,
    ) -> Result<Option<Ending>>;

    /// The result of a game that reached the move limit.
    fn adjudicate(&self, referee: &mut Player<'_>) -> Result<Ending>;

    /// Lets a game that is over by the rules go on.
    fn reopen(&self, player: &mut Player<'_>) -> Result<()>;

    /// A finished game's record, with Black's name first, and its file's extension.
    fn record(&self, moves: &[Move], names: [&str; 2], ending: &Ending) -> (String, &'static str);
}
