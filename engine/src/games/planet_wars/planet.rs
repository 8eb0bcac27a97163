use crate::{base::fixed::root, game::Side};
use core::fmt;

/// A planet. It displays as its line of a map. Player 1 is Black, and player 2 White.
///
/// ```
/// use plyweight::planet_wars::Planet;
/// let here = Planet { x: 0, y: -500_000, owner: None, ships: 12, growth: 3 };
/// assert_eq!(here.to_string(), "P 0.000000 -0.500000 0 12 3");
/// assert_eq!(here.trip(Planet { x: 3_000_000, y: 3_600_000, ..here }), 6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Planet {
    /// The x coordinate, in millionths of the distance that a fleet covers in a turn.
    pub x: i32,
    /// The y coordinate, in the same unit.
    pub y: i32,
    /// The owner, or `None` for a neutral planet. A neutral planet gains no ships.
    pub owner: Option<Side>,
    /// The ships on the planet.
    pub ships: u32,
    /// The ships that it gains each turn.
    pub growth: u8,
}

/// Ships in flight. Their source is not stored, because it does not affect the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fleet {
    /// The side that owns the ships.
    pub owner: Side,
    /// The number of ships.
    pub ships: u32,
    /// The number of the planet where they land.
    pub destination: u8,
    /// The turns until they land. It is 1 if they land at the end of this turn.
    pub turns_left: u8,
}

/// A turn's flight, in the unit of the coordinates.
pub(super) const UNIT: i32 = 1_000_000;

impl Planet {
    /// The turns that a fleet takes to another planet: the distance, rounded up.
    pub fn trip(self, to: Planet) -> u32 {
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        let squared = square(self.x, to.x).saturating_add(square(self.y, to.y));
        let squared = squared.div_ceil((UNIT as u64).pow(2)) as u32;
        squared.checked_sub(1).map_or(0, |less| root(less) + 1)
    }
}

impl fmt::Display for Planet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("P")?;
        for coordinate in [self.x, self.y] {
            let (sign, size) = (if coordinate < 0 { "-" } else { "" }, coordinate.unsigned_abs());
            write!(f, " {sign}{}.{:06}", size / UNIT as u32, size % UNIT as u32)?;
        }
        let owner = self.owner.map_or(0, |side| side as u32 + 1);
        write!(f, " {owner} {} {}", self.ships, u32::from(self.growth))
    }
}
