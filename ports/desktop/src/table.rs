//! What the commands need to know about a game, so that they are written once for all games.

use crate::{
    contest::Seats,
    ending::Ending,
    go::GoTable,
    settings::{Settings, allocate},
    squares::SquareTable,
};
use anyhow::{Result, bail, ensure};
use clap::{ValueEnum, builder::PossibleValue};
use plyweight::{GameName, Level, Move, Player, Rng, Setup, go::Score};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Any game, by the name that commands and stored plans give it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Title {
    Board(GameName),
    PlanetWars,
}

impl Title {
    pub const GO: Title = Title::Board(GameName::Go);

    pub fn game(self) -> Result<GameName> {
        match self {
            Title::Board(game) => Ok(game),
            Title::PlanetWars => {
                bail!("only play, match, tournament and planet-wars take Planet Wars")
            }
        }
    }
}

impl From<Title> for &str {
    fn from(title: Title) -> &'static str {
        title.game().map_or("planet-wars", GameName::name)
    }
}

impl TryFrom<String> for Title {
    type Error = String;

    fn try_from(name: String) -> Result<Title, String> {
        Title::from_str(&name, true)
    }
}

impl ValueEnum for Title {
    fn value_variants<'a>() -> &'a [Title] {
        static ALL: LazyLock<Vec<Title>> = LazyLock::new(|| {
            GameName::BUILT.iter().copied().map(Title::Board).chain([Title::PlanetWars]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(<&str>::from(*self)))
    }
}

/// The game, and its board.
#[derive(clap::Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// The game
    #[arg(long, value_enum, default_value = "go", ignore_case = true)]
    pub game: Title,
    /// Points along the side of a Go board, 5 to 19 [default: 9]
    #[arg(long, value_parser = clap::value_parser!(u8).range(5..=19))]
    pub size: Option<u8>,
    /// Points added to White's score in Go [default: 7.5, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true, value_parser = komi)]
    pub komi: Option<f64>,
}

fn komi(text: &str) -> Result<f64> {
    Ok(f64::from(text.parse::<Score>()?.halves()) / 2.0)
}

impl Choice {
    pub fn setup(&self) -> Result<Setup> {
        let mut setup = Setup::new(self.game.game()?);
        let is_usual = self.komi.is_none() && self.size.is_none_or(|size| size == setup.size);
        ensure!(self.game == Title::GO || is_usual, "only Go takes --size and --komi");
        (setup.size, setup.komi) =
            (self.size.unwrap_or(setup.size), self.komi.map(|komi| (2.0 * komi) as i16));
        Ok(setup)
    }

    /// Whether the game is Planet Wars, which has no table.
    pub fn is_planet_wars(&self) -> Result<bool> {
        let has_board = self.size.is_some() || self.komi.is_some();
        ensure!(self.game != Title::PlanetWars || !has_board, "only Go takes --size and --komi");
        Ok(self.game == Title::PlanetWars)
    }

    pub fn table(&self) -> Result<Box<dyn Table>> {
        table(self.setup()?)
    }
}

pub fn table(setup: Setup) -> Result<Box<dyn Table>> {
    Ok(match setup.game {
        GameName::Go => Box::new(GoTable::new(setup)?),
        _ => Box::new(SquareTable(setup)),
    })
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
    fn reopen(&self, _player: &mut Player<'_>) -> Result<()> {
        Ok(())
    }

    /// A finished game's record, with Black's name first, and its file's extension.
    fn record(&self, moves: &[Move], names: [&str; 2], ending: &Ending) -> (String, &'static str);
}
