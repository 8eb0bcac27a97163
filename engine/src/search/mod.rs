//! The searches. They know no game, and keep every array in lent memory.
//!
//! A search's `step` does pieces of work while the budget lasts, and returns `Some` once it is
//! done. All its progress is in its fields, so slicing cannot change the result.

mod alphabeta;
mod amaf;
mod evaluator;
mod deepening;
mod lattice;
mod lookahead;
mod minimax;
mod tree;

pub(crate) use evaluator::{Evaluator, HAS_BASELINES};
pub(crate) use deepening::Deepening;
pub(crate) use lattice::{Lattice, Shape};
pub(crate) use lookahead::Lookahead;
pub(crate) use minimax::Minimax;
pub(crate) use tree::Tree;

use crate::{game::{Move, Side, RunOracle, PlayoutMove}, base::Rng};

/// What the player lends to a search for one step.
pub(crate) struct Workspace<'a, G> {
    pub root: &'a G,
    /// One position at least, to be overwritten.
    pub boards: &'a mut [G],
    /// The search's own tables.
    pub memory: &'a mut [u64],
    pub rng: &'a mut Rng,
    pub heavy: Option<PlayoutMove<G>>,
    pub oracle: Option<RunOracle<G>>,
    /// The oracle's working memory, or in a game with an evaluation the keys of the last positions.
    pub scratch: &'a mut [u64],
    /// The oracle's table: a logit for each slot.
    pub priors: &'a mut [i16],
}

/// What a search needs to know of the current position in order to report on its moves.
pub(crate) struct RootMoves<'a> {
    pub side: Side,
    pub slots: usize,
    pub candidate_at: &'a dyn Fn(u16) -> Option<Move>,
}

/// The settings of one search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits {
    /// Playouts, or descents of the tree.
    pub simulations: u32,
    /// Moves that the alpha-beta may make.
    pub nodes: u32,
    pub depth: u8,
    /// The most moves in a playout.
    pub length_cap: u16,
}

/// What a search has found out about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// The simulations that it rests on.
    pub visits: u32,
    /// How good it is for the mover, from 0 to 10,000: mostly the chance of winning.
    pub win_rate: u16,
    /// The oracle's chance, from 0 to 10,000, that it is the best move. 0 outside the tree.
    pub prior: u16,
}

/// What a search with an evaluation makes of the position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SearchScore {
    /// Its lead, in hundredths of a disc, a point or a pawn.
    Lead(i32),
    /// It wins in this many plies, or if that is negative, loses.
    Ends(i16),
}
