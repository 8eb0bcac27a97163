use super::{MAX_GROWTH, MAX_PLANETS, MAX_SHIPS, MAX_TRIP};
use core::fmt;

/// Why a planet, a fleet, an order or a line of text is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Refusal {
    /// The line is neither a planet nor a fleet.
    UnknownLine,
    /// It starts as a planet, and has other fields.
    BadPlanet,
    /// It starts as a fleet, and has other fields.
    BadFleet,
    /// It is not three whole numbers.
    BadOrder,
    /// The line is past the protocol's limit.
    LongLine,
    /// A line follows the state's `go`.
    AfterGo,
    /// The input ends inside a state.
    NoGo,
    /// The state is empty.
    NoPlanets,
    /// A planet follows a fleet.
    LatePlanet,
    /// There are more than [`MAX_PLANETS`].
    TooManyPlanets,
    /// There are more than [`MAX_SHIPS`].
    TooManyShips,
    /// A planet grows by more than [`MAX_GROWTH`].
    TooMuchGrowth,
    /// A coordinate is more than 1,000 from zero.
    FarOut,
    /// Two planets are more than [`MAX_TRIP`] turns apart.
    LongTrip,
    /// Two planets are in one place.
    SamePlace,
    /// The map has no planet with that number.
    NoSuchPlanet,
    /// A fleet has no turns left, or more than its trip or the map's longest.
    BadArrival,
    /// The order is for a planet that the side does not own.
    NotOwned,
    /// The order sends ships to the planet that they are on.
    NoTrip,
    /// The order sends more ships than remain on the planet.
    TooFewShips,
    /// The memory cannot hold the map so far.
    TooLittleMemory {
        /// The least that would do for the planets so far.
        needed: u32,
    },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, figure, after) = match *self {
            Refusal::TooManyPlanets => ("a map has at most ", MAX_PLANETS as u32, " planets"),
            Refusal::TooManyShips => ("a game has at most ", MAX_SHIPS, " ships"),
            Refusal::TooMuchGrowth => ("growth is at most ", MAX_GROWTH.into(), ""),
            Refusal::LongTrip => ("a trip takes at most ", MAX_TRIP.into(), " turns"),
            Refusal::TooLittleMemory { needed } => {
                ("too little memory: the planets up to here need ", needed, " bytes")
            }
            Refusal::UnknownLine => return f.write_str("expected a line that starts with P or F"),
            Refusal::BadPlanet => {
                return f.write_str(
                    "expected P X Y OWNER SHIPS GROWTH: two decimals, 0, 1 or 2, and two counts",
                );
            }
            Refusal::BadFleet => {
                return f.write_str(
                    "expected F OWNER SHIPS FROM TO TURNS LEFT: 1 or 2, and five counts",
                );
            }
            Refusal::BadOrder => {
                return f.write_str("expected FROM TO SHIPS, as whole numbers from 0");
            }
            Refusal::LongLine => return f.write_str("a line has at most 200 bytes"),
            Refusal::AfterGo => return f.write_str("the state has ended with go"),
            Refusal::NoGo => return f.write_str("the input ends before go"),
            Refusal::NoPlanets => return f.write_str("there are no planets"),
            Refusal::LatePlanet => return f.write_str("all planets must come before the fleets"),
            Refusal::FarOut => return f.write_str("coordinates are from -1000 to 1000"),
            Refusal::SamePlace => return f.write_str("two planets are in one place"),
            Refusal::NoSuchPlanet => return f.write_str("there is no such planet"),
            Refusal::BadArrival => return f.write_str("the turns left do not fit the trip"),
            Refusal::NotOwned => return f.write_str("the planet is not its own"),
            Refusal::NoTrip => return f.write_str("the source is the destination"),
            Refusal::TooFewShips => return f.write_str("the planet has too few ships"),
        };
        write!(f, "{before}{figure}{after}")
    }
}

impl core::error::Error for Refusal {}

/// A map or a state that cannot be read, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct BadState {
    /// Counted from 1.
    pub line: u32,
    /// What is wrong there.
    pub reason: Refusal,
}

impl fmt::Display for BadState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

impl core::error::Error for BadState {}
