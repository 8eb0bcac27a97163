use super::{MAX_GROWTH, MAX_PLANETS, MAX_SHIPS, MAX_TRIP};
use core::fmt;

/// Why a planet, a fleet, an order or a line of text is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Refusal {
    /// The line is neither a planet nor a fleet.
    UnknownLine,
    /// The line starts with `P`, but its fields are not those of a planet.
    BadPlanet,
    /// The line starts with `F`, but its fields are not those of a fleet.
    BadFleet,
    /// The order is not three whole numbers.
    BadOrder,
    /// The line is longer than the protocol's limit of 200 bytes.
    LongLine,
    /// A line follows the state's `go`.
    AfterGo,
    /// The input ends inside a state.
    NoGo,
    /// The state is empty.
    NoPlanets,
    /// A planet follows a fleet.
    LatePlanet,
    /// There are more than [`MAX_PLANETS`] planets.
    TooManyPlanets,
    /// There are more than [`MAX_SHIPS`] ships.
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
    /// A fleet's remaining turns are 0, or more than its trip or the map's longest trip.
    BadArrival,
    /// The order is for a planet that the side does not own.
    NotOwned,
    /// The order sends ships to the planet that they are on.
    NoTrip,
    /// The order sends more ships than remain on the planet.
    TooFewShips,
    /// The memory is too small for the planets that have been read so far.
    TooLittleMemory {
        /// The fewest bytes that would hold those planets.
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

/// Why a map or a state was refused, and on which line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct BadState {
    /// The line number, counted from 1.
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
