//! The future of every planet if nobody gives another order, and the ships that each can spare.
//!
//! Turn 0 is the present. A side is a sign here: 1 for the bot, -1 for its enemy, 0 for neutrals.

use super::{MAX_PLANETS, State, state::fight};
use crate::{
    base::arena::{read, take, words},
    game::Side,
};
use bytemuck::{Pod, Zeroable};

/// Turns beyond the longest trip, for launches that are still to come.
const SLACK: usize = 12;
/// The longest trip that the constants were fitted to.
pub(super) const USUAL_TRIP: usize = 30;
/// The fewest turns that are followed.
const SHORTEST: usize = 36;
/// The launches that a line of play can hold, for each planet. Any more are left out.
const LAUNCHES: usize = 6;

/// What does not change with the turn.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Outlook {
    pub growth: i32,
    first_ships: i32,
    /// What it adds to the bot's lead by the horizon: growth, less ships spent on neutrals.
    pub worth: i32,
    /// The growth of the other planets, each over its distance, in 16ths.
    pub wealth: i32,
    first_owner: i8,
    /// Who has it in the end.
    pub owner: i8,
    /// The turn from which they do.
    pub since: u8,
    is_stale: u8,
}

/// What happens at one planet in one turn.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Traffic {
    /// The bot's ships that land, and the enemy's.
    pub landing: [i32; 2],
    /// Ships that then leave, with their side's sign.
    pub leaving: i32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Launch {
    /// With their side's sign.
    pub ships: i32,
    pub source: u8,
    pub destination: u8,
    pub turn: u8,
    pub trip: u8,
}

/// The size of the tables, and what of them must last from step to step.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub planets: usize,
    pub turns: usize,
    /// The turn at which ships are counted.
    pub horizon: usize,
    pub launched: usize,
    /// The ships by which a defence must win to be free of strain.
    pub width: i32,
    /// The planets whose ships the plan places, in place of the positioner, as a bit each.
    pub placed: [u32; MAX_PLANETS.div_ceil(32)],
}

pub(super) struct Forecast<'a> {
    pub extent: &'a mut Extent,
    launches: &'a mut [Launch],
    pub outlooks: &'a mut [Outlook],
    trips: &'a mut [u8],
    /// For each planet, all planets from the nearest.
    neighbours: &'a mut [u8],
    traffic: &'a mut [Traffic],
    /// After each turn's fight and departures.
    owners: &'a mut [i8],
    ships: &'a mut [i32],
    /// The ships that the final owner can have sent away by each turn, and still keep the planet.
    spare: &'a mut [i32],
}

impl Extent {
    pub fn new(planets: u8, longest_trip: u8) -> Extent {
        let turns = (usize::from(longest_trip) + SLACK).max(SHORTEST);
        Extent { planets: planets.into(), turns, horizon: 0, ..Extent::default() }
    }

    pub fn is_placed(&self, planet: usize) -> bool {
        self.placed[planet / 32] >> (planet % 32) & 1 == 1
    }

    pub fn words(&self) -> usize {
        let (planets, cells) = (self.planets, self.planets * self.turns);
        words::<Launch>(LAUNCHES * planets)
            + words::<Outlook>(planets)
            + 2 * words::<u8>(planets * planets)
            + words::<Traffic>(cells)
            + words::<i8>(cells)
            + 2 * words::<i32>(cells)
    }
}

impl<'a> Forecast<'a> {
    pub fn open(extent: &'a mut Extent, memory: &mut &'a mut [u64]) -> Forecast<'a> {
        let (planets, cells) = (extent.planets, extent.planets * extent.turns);
        Forecast {
            extent,
            launches: take(memory, LAUNCHES * planets),
            outlooks: take(memory, planets),
            trips: take(memory, planets * planets),
            neighbours: take(memory, planets * planets),
            traffic: take(memory, cells),
            owners: take(memory, cells),
            ships: take(memory, cells),
            spare: take(memory, cells),
        }
    }

    /// Takes in a state, as `side` sees it. The horizon must be set before the first `settle`.
    pub fn load(&mut self, state: &State<'_>, side: Side) {
        let Extent { planets: count, turns, .. } = *self.extent;
        self.traffic.fill(Traffic::zeroed());
        for fleet in state.fleets() {
            let cell = usize::from(fleet.destination) * turns + usize::from(fleet.turns_left);
            self.traffic[cell].landing[usize::from(fleet.owner != side)] = fleet.ships as i32;
        }
        for (number, planet) in state.planets().enumerate() {
            let trips = &mut self.trips[number * count..][..count];
            let (neighbours, mut wealth) = (&mut self.neighbours[number * count..][..count], 0);
            for (index, other) in state.planets().enumerate() {
                let trip = planet.trip(other);
                trips[index] = trip as u8;
                wealth += (16 * u32::from(other.growth)).checked_div(trip).unwrap_or(0);
                let place =
                    neighbours[..index].partition_point(|&n| trips[usize::from(n)] <= trip as u8);
                neighbours.copy_within(place..index, place + 1);
                neighbours[place] = index as u8;
            }
            let owner = planet.owner.map_or(0, |owner| if owner == side { 1 } else { -1 });
            self.outlooks[number] = Outlook {
                growth: planet.growth.into(),
                first_ships: planet.ships as i32,
                wealth: wealth as i32,
                first_owner: owner,
                owner,
                is_stale: 1,
                ..Outlook::default()
            };
        }
    }

    #[inline]
    pub fn trips(&self, from: usize) -> &[u8] {
        &self.trips[from * self.extent.planets..][..self.extent.planets]
    }

    /// The other planets, from the nearest, each with its trip.
    #[inline]
    pub fn neighbours(&self, of: usize) -> impl Iterator<Item = (usize, usize)> {
        let (trips, count) = (self.trips(of), self.extent.planets);
        let others =
            self.neighbours[of * count..][1..count].iter().map(|&other| usize::from(other));
        others.map(|other| (other, trips[other].into()))
    }

    /// One of those.
    #[inline]
    pub fn neighbour(&self, of: usize, rank: usize) -> (usize, usize) {
        let other = usize::from(self.neighbours[of * self.extent.planets + 1 + rank]);
        (other, self.trips(of)[other].into())
    }

    /// The nearest other planet that ends up with `side`, and the trip to it.
    #[inline]
    pub fn nearest(&self, of: usize, side: i8) -> Option<(usize, usize)> {
        self.neighbours(of).find(|&(other, _)| self.outlooks[other].owner == side)
    }

    /// A planet's owner, ships and traffic, turn by turn.
    #[inline]
    pub fn course(&self, planet: usize) -> (&[i8], &[i32], &[Traffic]) {
        let row = planet * self.extent.turns..(planet + 1) * self.extent.turns;
        (&self.owners[row.clone()], &self.ships[row.clone()], &self.traffic[row])
    }

    #[inline]
    pub fn spare(&self, planet: usize, turn: usize) -> i32 {
        self.spare[planet * self.extent.turns + turn]
    }

    /// Fills `sums` with the most ships that `side` can have landed on `target` by each turn from
    /// `first` on, if it launches no sooner than `ready`.
    pub fn reach(&self, target: usize, side: i8, [first, ready]: [usize; 2], sums: &mut [i32]) {
        sums.fill(0);
        let rows = self.spare.chunks_exact(self.extent.turns);
        for ((outlook, &trip), spare) in self.outlooks.iter().zip(self.trips(target)).zip(rows) {
            if outlook.owner == side
                && trip > 0
                && let soonest = first.max(ready + usize::from(trip))
                && let Some(sums) = sums.get_mut(soonest - first..)
            {
                sums.iter_mut()
                    .zip(&spare[soonest - usize::from(trip)..])
                    .for_each(|(sum, ships)| *sum += ships);
            }
        }
    }

    /// The launches of the line of play.
    pub fn launches(&self) -> &[Launch] {
        &self.launches[..self.extent.launched]
    }

    /// The same, from the memory alone.
    pub fn launches_in<'m>(extent: &Extent, mut memory: &'m [u64]) -> &'m [Launch] {
        read(&mut memory, extent.launched)
    }

    /// Adds a launch, unless it lands too late to follow or the line is full.
    pub fn launch(&mut self, source: usize, destination: usize, turn: usize, ships: i32) {
        let trip = self.trips(source)[destination];
        if turn + usize::from(trip) < self.extent.turns
            && let Some(place) = self.launches.get_mut(self.extent.launched)
        {
            let (source, destination, turn) = (source as u8, destination as u8, turn as u8);
            let launch = Launch { ships, source, destination, turn, trip };
            (*place, self.extent.launched) = (launch, self.extent.launched + 1);
            self.book(launch, 1);
        }
    }

    /// Takes back all launches but the first `kept`.
    pub fn rewind(&mut self, kept: usize) {
        while self.extent.launched > kept {
            self.extent.launched -= 1;
            self.book(self.launches[self.extent.launched], -1);
        }
    }

    fn book(&mut self, launch: Launch, times: i32) {
        let [source, destination, turn, trip] =
            [launch.source, launch.destination, launch.turn, launch.trip].map(usize::from);
        let turns = self.extent.turns;
        self.traffic[source * turns + turn].leaving += times * launch.ships;
        self.traffic[destination * turns + turn + trip].landing[usize::from(launch.ships < 0)] +=
            times * launch.ships.abs();
        (self.outlooks[source].is_stale, self.outlooks[destination].is_stale) = (1, 1);
    }

    /// Brings the tables up to date with the launches.
    pub fn settle(&mut self) {
        for planet in 0..self.extent.planets {
            if self.outlooks[planet].is_stale != 0 {
                self.follow(planet);
            }
        }
    }

    /// A launch that later finds too few ships still leaves, and the enemy gets the planet with the
    /// shortfall. That keeps the difference between the sides true.
    fn follow(&mut self, planet: usize) {
        let (Extent { turns, horizon, .. }, outlook) = (*self.extent, &mut self.outlooks[planet]);
        let row = planet * turns..(planet + 1) * turns;
        let (owners, all_ships) = (&mut self.owners[row.clone()], &mut self.ships[row.clone()]);
        let (growth, mut owner) = (outlook.growth, i32::from(outlook.first_owner));
        let mut ships = outlook.first_ships - growth * owner.abs();
        let (mut since, mut worth) = (0, growth * owner * horizon as i32);
        let cells =
            self.traffic[row.clone()].iter().zip(owners.iter_mut().zip(all_ships.iter_mut()));
        for (turn, (&Traffic { landing: [ours, theirs], leaving }, cell)) in cells.enumerate() {
            let before = owner;
            if owner == 0 && ours | theirs != 0 {
                let (winner, left) = fight([ships, ours, theirs].map(|force| force as u32));
                (owner, ships) = ([0, 1, -1][usize::from(winner.unwrap_or(0))], left as i32);
                worth -= ours - theirs - owner * ships;
                ships -= owner * leaving;
            } else if owner != 0 {
                ships += growth + owner * (ours - theirs - leaving);
            }
            if ships < 0 {
                (owner, ships) = (-owner, -ships);
            }
            if owner != before {
                since = turn;
                worth += growth * (owner - before) * horizon.saturating_sub(turn) as i32;
            }
            (*cell.0, *cell.1) = (owner as i8, ships);
        }
        (outlook.owner, outlook.since, outlook.worth) = (owner as i8, since as u8, worth);
        outlook.is_stale = 0;
        let (earlier, reign) = self.spare[row].split_at_mut(since);
        earlier.fill(0);
        for (spare, &held) in reign.iter_mut().zip(&all_ships[since..]).rev() {
            ships = ships.min(held);
            *spare = ships;
        }
    }
}
