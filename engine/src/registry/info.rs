use crate::game::Side;

/// What is known about a game before it starts. [`Setup::info`](super::Setup::info) returns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    /// The number that stands for the game in saved games, in books and in the C interface.
    pub number: u8,
    /// The name that commands take, in lower case.
    pub name: &'static str,
    /// The name that menus and GTP's `list_games` show. It differs only in letter case.
    pub title: &'static str,
    /// The board sizes that a menu offers, from the smallest. A custom game has none.
    pub sizes: &'static [u8],
    /// Who moves first in an even game.
    pub first: Side,
    /// Whether a move takes a piece from one square to another. If not, it adds a piece.
    pub moves_pieces: bool,
    /// Whether a side may pass when it likes, so that two passes end the game by agreement.
    pub has_free_pass: bool,
    /// The usual board size.
    pub(crate) size: u8,
    /// How many of the board's eight orientations play alike, so that they share a book entry.
    pub(crate) symmetries: u8,
}

impl GameInfo {
    /// A symmetric game on 8x8 in which Black starts and a move adds a piece.
    pub(crate) const PLAIN: GameInfo = GameInfo {
        number: 0,
        name: "",
        title: "",
        sizes: &[8],
        first: Side::Black,
        moves_pieces: false,
        has_free_pass: false,
        size: 8,
        symmetries: 8,
    };
}
