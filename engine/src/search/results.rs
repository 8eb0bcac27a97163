//! What a search reports.

use crate::game::Move;

/// Whether a search needs more steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Progress {
    /// The search needs more steps.
    Thinking,
    /// The search has ended, or none was started.
    Done,
}

impl Progress {
    pub(crate) fn done_if(is_done: bool) -> Progress {
        if is_done { Progress::Done } else { Progress::Thinking }
    }
}

/// What a search has found out about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// How many simulations the win rate rests on.
    pub visits: u32,
    /// How good the move is for its side, from 0 to 10,000. It is roughly the chance of winning.
    pub win_rate: u16,
    /// The oracle's chance, from 0 to 10,000, that this is the best move. Only the tree search sets it.
    pub prior: u16,
}

/// The score that a search with an evaluation gives the position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SearchScore {
    /// That side's lead, in hundredths of a disc, a point or a pawn.
    Lead(i32),
    /// That side wins in this many plies. If the number is negative, it loses.
    Ends(i16),
}

/// How much work the current or last search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct SearchStats {
    /// The playouts, or the descents of the tree.
    pub simulations: u32,
    /// The moves made by alpha-beta or in a minimax tree.
    pub nodes: u32,
    /// The deepest search that alpha-beta has finished, or the longest line of a minimax tree.
    pub depth: u8,
}
