use super::GameName;

/// Which game to play, and on what terms.
///
/// ```
/// use plyweight::{GameName, Level, Player, Setup, Side};
/// let mut setup = Setup::new(GameName::Go);
/// setup.handicap = 2;
/// let mut memory = [0; 12 * 1024 / 8];
/// let mut player = Player::start(&mut memory[..], setup, Level::MICRO, 1)?;
/// assert_eq!(player.side_to_move(), Side::White);
/// player.play(player.parse_move("E5").unwrap())?;
/// # Ok::<(), plyweight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Setup {
    /// The game.
    pub game: GameName,
    /// Squares along one side of the board.
    pub size: u8,
    /// In Go, the stones that Black starts with: 0, or from 2 to 9 where the board has room.
    pub handicap: u8,
    /// In Go, the half points added to White's score. Unset, it is 15, or 1 with a handicap.
    pub komi: Option<i16>,
}

impl Setup {
    /// An even game on the usual board, which for Go is 9x9.
    pub const fn new(game: GameName) -> Setup {
        Setup { game, size: game.facts().size, handicap: 0, komi: None }
    }
}
