//! Checks a state against the limits before any of it is stored, so that a refusal changes nothing.

use super::{
    BadState, Fleet, MAX_GROWTH, MAX_PLANETS, MAX_SHIPS, MAX_TRIP, Planet, Refusal, State,
    planet::UNIT,
};

/// A line of a state.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Planet(Planet),
    /// A fleet and its source planet.
    Fleet(Fleet, u8),
}

/// The size of a state.
#[derive(Clone, Copy, Default)]
pub(super) struct StateSize {
    /// The bytes of memory that the state may use.
    pub room: usize,
    pub planets: u8,
    pub longest: u8,
    /// The turns until the last fleet lands.
    pub rows: u8,
    pub ships: u32,
}

pub(super) fn refuse_if(is_wrong: bool, reason: Refusal) -> Result<(), Refusal> {
    if is_wrong { Err(reason) } else { Ok(()) }
}

impl StateSize {
    /// The size after adding an entry. `places` are the coordinates of the planets so far.
    pub fn with(
        self,
        entry: Entry,
        places: impl Iterator<Item = [i32; 2]>,
    ) -> Result<StateSize, Refusal> {
        let (Entry::Planet(Planet { ships, .. }) | Entry::Fleet(Fleet { ships, .. }, _)) = entry;
        refuse_if(ships > MAX_SHIPS - self.ships, Refusal::TooManyShips)?;
        let mut next = StateSize { ships: self.ships + ships, ..self };
        match entry {
            Entry::Fleet(fleet, source) => {
                refuse_if(source.max(fleet.destination) >= self.planets, Refusal::NoSuchPlanet)?;
                refuse_if(!(1..=self.longest).contains(&fleet.turns_left), Refusal::BadArrival)?;
                next.rows = self.rows.max(fleet.turns_left);
            }
            Entry::Planet(planet) => {
                refuse_if(self.rows > 0, Refusal::LatePlanet)?;
                refuse_if(usize::from(self.planets) == MAX_PLANETS, Refusal::TooManyPlanets)?;
                refuse_if(planet.growth > MAX_GROWTH, Refusal::TooMuchGrowth)?;
                let furthest = planet.x.unsigned_abs().max(planet.y.unsigned_abs());
                refuse_if(furthest > 1000 * UNIT as u32, Refusal::FarOut)?;
                for trip in places.map(|[x, y]| planet.trip(Planet { x, y, ..planet })) {
                    refuse_if(trip == 0, Refusal::SamePlace)?;
                    refuse_if(trip > MAX_TRIP.into(), Refusal::LongTrip)?;
                    next.longest = next.longest.max(trip as u8);
                }
                next.planets += 1;
                let needed = State::memory_needed(next.planets, next.longest);
                refuse_if(needed > self.room, Refusal::TooLittleMemory { needed: needed as u32 })?;
            }
        }
        Ok(next)
    }

    /// Checks a whole state. Each entry comes with its line's number.
    pub fn check(
        room: usize,
        entries: impl Iterator<Item = (u32, Result<Entry, Refusal>)>,
    ) -> Result<(), BadState> {
        let (mut size, mut places) =
            (StateSize { room, ..StateSize::default() }, [[0; 2]; MAX_PLANETS]);
        for (line, entry) in entries {
            let known = usize::from(size.planets);
            let next = entry.and_then(|entry| size.with(entry, places[..known].iter().copied()));
            size = next.map_err(|reason| BadState { line, reason })?;
            if let Ok(Entry::Planet(planet)) = entry {
                places[known] = [planet.x, planet.y];
            }
        }
        refuse_if(size.planets == 0, Refusal::NoPlanets)
            .map_err(|reason| BadState { line: 1, reason })
    }
}
