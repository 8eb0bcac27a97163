//! The work that one call of `step` may do.

/// Units of work left, each about one move made.
///
/// Work comes in pieces that are never split. A piece starts while any unit is left and may
/// overdraw, so the smallest budget still makes progress.
pub(crate) struct Budget(u32);

impl Budget {
    pub fn new(units: u32) -> Budget {
        Budget(units)
    }

    /// Pays for a piece, or returns `None` so that `?` leaves it for the next step.
    #[inline(always)]
    pub fn spend(&mut self, units: u32) -> Option<()> {
        (self.0 > 0).then(|| self.0 = self.0.saturating_sub(units))
    }

    pub fn left(&self) -> u32 {
        self.0
    }
}
