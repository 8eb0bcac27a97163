//! What the lattice search needs to know about a game whose moves are whole plans.

/// A kind of reply. They are asked for in this order.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Best,
    Null,
    /// The best of those that strike at the other side.
    Aggressive,
}

/// Makes plans and judges them. Scores are for the side that moves at the root.
pub(crate) trait Planner {
    /// Units of work for a node.
    const COST: u32;

    /// Lists a few more plans, and returns the nodes that it took. `None` when there are no more.
    fn propose(&mut self) -> Option<u32>;

    /// The first guess at each listed plan.
    fn scores(&self) -> impl Iterator<Item = i32>;

    /// Starts the line of play again, with a listed plan.
    fn play_plan(&mut self, plan: u16);

    /// Adds a reply to the line, unless it would repeat an earlier kind.
    fn reply(&mut self, ply: usize, turn: u8, choice: Choice) -> bool;

    /// Scores the line, in which `ply` is to be chosen next.
    fn evaluate(&mut self, ply: usize, turn: u8) -> i32;

    /// The length of the line, for [`rewind`](Planner::rewind).
    fn mark(&self) -> usize;

    fn rewind(&mut self, mark: usize);
}
