use super::{Refusal, text::count};
use core::{fmt, str::FromStr};

/// Ships to send this turn. Planets are numbered from 0, in the map's order.
///
/// ```
/// use plyweight::planet_wars::Order;
/// assert_eq!("1 7 25".parse(), Ok(Order { source: 1, destination: 7, ships: 25 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Order {
    /// The planet that the ships leave.
    pub source: u8,
    /// The planet that they fly to.
    pub destination: u8,
    /// How many ships are sent.
    pub ships: u32,
}

impl FromStr for Order {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Order, Refusal> {
        let mut fields = line.split_ascii_whitespace().map(count);
        let [Some(Some(source)), Some(Some(destination)), Some(Some(ships)), None] =
            core::array::from_fn(|_| fields.next())
        else {
            return Err(Refusal::BadOrder);
        };
        let planet = |number| u8::try_from(number).map_err(|_| Refusal::NoSuchPlanet);
        Ok(Order { source: planet(source)?, destination: planet(destination)?, ships })
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", u32::from(self.source), u32::from(self.destination), self.ships)
    }
}
