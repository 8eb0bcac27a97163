use crate::game::Side;
use core::cmp::Ordering;

/// How a game ended.
///
/// ```
/// use plyweight::{Outcome, Side};
/// assert_eq!(Outcome::from_margin(-3), Outcome::Win(Side::White));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// That side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// The result of a game that Black leads by `margin`.
    pub fn from_margin(margin: i32) -> Outcome {
        match margin.cmp(&0) {
            Ordering::Greater => Outcome::Win(Side::Black),
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Win(Side::White),
        }
    }

    /// 2 if `side` won, 1 for a draw, 0 if it lost.
    pub fn half_points(self, side: Side) -> u32 {
        match self {
            Outcome::Win(winner) if winner == side => 2,
            Outcome::Win(_) => 0,
            Outcome::Draw => 1,
        }
    }
}
