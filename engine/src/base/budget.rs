//! The work that one call of `step` may do.

/// The units of work that are left. One unit is about the cost of making one move.
///
/// Work is done in pieces that cannot be interrupted. A piece may start while any unit is left,
/// even if it costs more, so the smallest budget still makes progress.
pub(crate) struct Budget(u32);

impl Budget {
    pub fn new(units: u32) -> Budget {
        Budget(units)
    }

    /// Pays for a piece of work. Returns `None` if the budget is used up, so that `?` ends the
    /// step.
    #[inline(always)]
    pub fn spend(&mut self, units: u32) -> Option<()> {
        (self.0 > 0).then(|| self.0 = self.0.saturating_sub(units))
    }

    pub fn left(&self) -> u32 {
        self.0
    }
}
