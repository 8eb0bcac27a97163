//! The time that a search may take.

/// The milliseconds for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Allowance {
    /// When to stop if the best move is clear.
    pub target: u32,
    /// When to stop in any case.
    pub limit: u32,
}

impl Allowance {
    pub fn fixed(time: u32) -> Allowance {
        Allowance { target: time, limit: time }
    }

    /// The search time for a move that may take `time`, after allowing for `lag`.
    pub fn capped(time: u32, lag: u32) -> u32 {
        time - lag.min(time / 8)
    }

    pub fn within(self, cap: u32) -> Allowance {
        Allowance { target: self.target.min(cap), limit: self.limit.min(cap) }
    }
}
