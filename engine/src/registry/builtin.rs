//! What a built-in game tells the player and the ports about itself.

use crate::{game::{Cell, MoveInfo, Move, MoveText, Playout, Side, Square, Expert}, registry::{GameName, Setup}};
use bytemuck::Pod;

/// What is known of a game before it starts.
#[derive(Clone, Copy)]
pub(crate) struct GameInfo {
    /// One word, as a menu and GTP's `list_games` show it: its name, in any letter case.
    pub title: &'static str,
    /// The usual size of its board.
    pub size: u8,
    /// Those that a menu offers, from the smallest.
    pub sizes: &'static [u8],
    pub first: Side,
    pub moves_pieces: bool,
    pub has_free_pass: bool,
    /// Whether turning or mirroring the board changes nothing, so that a book can share entries.
    pub is_symmetric: bool,
    /// Whether its expert is the [`Judge`](crate::expert::Judge).
    pub has_evaluation: bool,
}

impl GameInfo {
    /// A symmetric game on 8x8 in which Black starts, and a move adds a piece.
    pub const PLAIN: GameInfo = GameInfo {
        title: "",
        size: 8,
        sizes: &[8],
        first: Side::Black,
        moves_pieces: false,
        has_free_pass: false,
        is_symmetric: true,
        has_evaluation: false,
    };
}

/// A game in progress, as the player shows it to the game's own code.
pub(crate) trait GameView {
    fn game(&self) -> Option<GameName>;

    /// The current position, if it is a `G`.
    fn position<G: Playout>(&self) -> Option<&G>;

    fn side_to_move(&self) -> Side;

    fn record(&self) -> &[Move];

    /// The expert's notes, after a thought that was not for a move.
    fn scratch(&self) -> Option<&[u64]>;

    /// Whether the last thought was about the score.
    fn is_counted(&self) -> bool;
}

/// Makes what the player needs from a position's type and its expert.
pub(crate) trait Maker {
    type Made;

    fn make<G: Playout, E: Expert<G>>() -> Self::Made;
}

pub(crate) trait Builtin {
    /// The game's own set-up, which is also stored in a saved game.
    type Own: Pod;

    /// `None` if the game has no such size, handicap or komi.
    fn own(setup: Setup) -> Option<Self::Own>;

    /// `None` unless these bytes are a set-up that this build can play.
    fn engine<M: Maker>(game: GameName, own: &Self::Own) -> Option<M::Made>;

    /// Gives the entries that a new game's record starts with, if it has any.
    fn opening(_setup: Setup, _play: impl FnMut(Move)) {}

    /// How the game began.
    fn setup(view: &impl GameView) -> Option<Setup> {
        view.game().map(Setup::new)
    }

    /// What is on a square, or `None` off the board.
    fn cell(view: &impl GameView, square: Square) -> Option<Cell>;

    /// The number beside a side's name.
    fn tally(view: &impl GameView, side: Side) -> Option<u16>;

    /// Black's lead in half points, if the game has a score.
    fn lead(_sight: &impl GameView) -> Option<i16> {
        None
    }

    /// How a move looks, or `None` if it is set-up.
    fn move_info(view: &impl GameView, mv: Move) -> Option<MoveInfo>;

    /// The mover's move with these squares. It may be illegal.
    fn move_between(view: &impl GameView, from: Option<Square>, to: Option<Square>) -> Option<Move>;

    /// All that tells two positions apart for a book, beside the pieces, the size and the turn.
    fn circumstances(_sight: &impl GameView) -> Option<u32> {
        Some(0)
    }

    /// The bytes of the book that is built in.
    fn book(_sight: &impl GameView) -> Option<&'static [u8]> {
        None
    }

    /// A letter for its column, and a number for its row.
    fn square_text(view: &impl GameView, square: Square) -> Option<MoveText>;

    /// A move's name, of at most five letters.
    fn text(mv: Move) -> Option<MoveText>;

    /// The mover's move with this name, in any letter case. It may be illegal.
    fn parse(view: &impl GameView, text: &str) -> Option<Move>;
}
