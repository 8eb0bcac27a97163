use crate::base::features::{HAS_LOA, HAS_LOAPS};
use bytemuck::{Pod, Zeroable};

const POINTS: u8 = 1;
const SHARED_BONUS: u8 = 2;
const PASSING: u8 = 4;

/// Selects Lines of Action or LOAPS, and the rule variants on which the sources differ.
///
/// ```
/// assert_eq!(plyweight::loa::Rules::LOAPS.with_passing().size(), 7);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Rules(u8);

impl Rules {
    /// Lines of Action on 8x8.
    pub const STANDARD: Rules = Rules(0);
    /// LOAPS: the 7x7 variant with points, from the Programmer of the Month contest of 2005.
    pub const LOAPS: Rules = Rules(POINTS);

    /// Variant for LOAPS: a move that connects both sides gives the bonus to both, not only the
    /// mover.
    #[must_use]
    pub const fn with_shared_bonus(self) -> Rules {
        Rules(self.0 | SHARED_BONUS)
    }

    /// Variant: a side with no legal move passes instead of losing.
    #[must_use]
    pub const fn with_passing(self) -> Rules {
        Rules(self.0 | PASSING)
    }

    /// Squares along one side of the board.
    pub const fn size(self) -> u8 {
        8 - self.has_points() as u8
    }

    /// Whether the game is LOAPS.
    pub const fn has_points(self) -> bool {
        self.0 & POINTS != 0
    }

    /// Like `has_points`, but a compile-time constant if the build has only one of the two games.
    #[inline(always)]
    pub(super) const fn is_judged_by_points(self) -> bool {
        HAS_LOAPS && (!HAS_LOA || self.has_points())
    }

    pub(super) const fn shares_bonus(self) -> bool {
        self.0 & SHARED_BONUS != 0
    }

    pub(super) const fn has_passing(self) -> bool {
        self.0 & PASSING != 0
    }

    pub(crate) const fn is_valid(self) -> bool {
        self.0 < 2 * PASSING
    }

    pub(super) const fn board(self) -> u64 {
        if self.has_points() { 0x007f_7f7f_7f7f_7f7f } else { !0 }
    }

    pub(super) const fn plies(self) -> u16 {
        if self.has_points() { 100 } else { 1000 }
    }
}
