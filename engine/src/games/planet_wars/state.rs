use super::{
    BadState, Fleet, MAX_SHIPS, Order, Planet, Refusal,
    limits::{Entry, StateSize, refuse_if},
};
use crate::{
    base::{
        Memory,
        arena::{read, take, words},
    },
    game::{Outcome, Side},
};
use bytemuck::{Pod, Zeroable};

/// The planets and the ships in flight, and the rules that move them.
///
/// ```
/// use plyweight::{Side, planet_wars::State};
/// let mut memory = [0; 16];
/// let mut state = State::new(&mut memory[..]);
/// state.read("P 0 0 1 50 5\nP 0 1.5 2 10 5")?;
/// state.launch(Side::Black, "0 1 30".parse()?)?;
/// (0..2).for_each(|_| state.advance());
/// assert_eq!(state.outcome(), Some(plyweight::Outcome::Win(Side::Black)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Ships in flight are summed by turn, planet and owner, so any number of fleets fits.
pub struct State<'a> {
    memory: Memory<'a>,
    size: StateSize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stored {
    place: [i32; 2],
    ships: u32,
    growth: u16,
    /// 0 for neutral, 1 for Black and 2 for White.
    owner: u16,
}

/// Black's and White's ships that land on one planet in one turn.
type Landing = [u32; 2];

impl Stored {
    fn planet(&self) -> Planet {
        let owner = self.owner.checked_sub(1).map(|side| Side::BOTH[usize::from(side)]);
        let [x, y] = self.place;
        Planet { x, y, owner, ships: self.ships, growth: self.growth as u8 }
    }
}

impl<'a> State<'a> {
    /// The bytes of memory that a state needs, for a map with this many planets and this longest
    /// trip.
    pub const fn memory_needed(planets: u8, longest_trip: u8) -> usize {
        let planets = planets as usize;
        8 * (words::<Stored>(planets) + words::<Landing>(planets * longest_trip as usize))
    }

    /// A state with no planets yet.
    pub fn new(memory: impl Into<Memory<'a>>) -> State<'a> {
        State::within(memory.into(), usize::MAX)
    }

    /// An empty state that uses at most `bytes` of its memory.
    pub(crate) fn within(memory: Memory<'a>, bytes: usize) -> State<'a> {
        let room = memory.bytes().min(bytes) / 8 * 8;
        State { memory, size: StateSize { room, ..StateSize::default() } }
    }

    /// Replaces the planets and the fleets.
    ///
    /// # Errors
    /// If they are past a limit or do not fit in the memory. The line counts planets, then fleets.
    pub fn set(
        &mut self,
        planets: impl Iterator<Item = Planet> + Clone,
        fleets: impl Iterator<Item = Fleet> + Clone,
    ) -> Result<(), BadState> {
        let entries = planets.map(Entry::Planet).chain(fleets.map(|fleet| Entry::Fleet(fleet, 0)));
        self.replace((1..=u32::MAX).zip(entries.map(Ok)))
    }

    pub(super) fn replace(
        &mut self,
        mut entries: impl Iterator<Item = (u32, Result<Entry, Refusal>)> + Clone,
    ) -> Result<(), BadState> {
        StateSize::check(self.size.room, entries.clone())?;
        self.clear();
        entries.try_for_each(|(line, entry)| {
            entry.and_then(|entry| self.add(entry)).map_err(|reason| BadState { line, reason })
        })
    }

    pub(crate) fn clear(&mut self) {
        self.size = StateSize { room: self.size.room, ..StateSize::default() };
    }

    #[inline(never)]
    pub(crate) fn add(&mut self, entry: Entry) -> Result<(), Refusal> {
        let [planets, rows] = [self.size.planets, self.size.rows].map(usize::from);
        self.size = self.size.with(entry, self.view().0.iter().map(|planet| planet.place))?;
        let (stored, landings) = self.tables();
        match entry {
            Entry::Planet(Planet { x, y, owner, ships, growth }) => {
                let owner = owner.map_or(0, |side| side as u16 + 1);
                stored[planets] = Stored { place: [x, y], ships, growth: growth.into(), owner };
            }
            Entry::Fleet(fleet, _) => {
                landings[rows * planets..].fill([0; 2]);
                let row = usize::from(fleet.turns_left - 1) * planets;
                landings[row + usize::from(fleet.destination)][fleet.owner.index()] += fleet.ships;
            }
        }
        Ok(())
    }

    /// The planets, in order.
    pub fn planets(&self) -> impl ExactSizeIterator<Item = Planet> + Clone {
        self.view().0.iter().map(Stored::planet)
    }

    /// The planet with this number.
    pub fn planet(&self, number: u8) -> Option<Planet> {
        self.view().0.get(usize::from(number)).map(Stored::planet)
    }

    /// The ships in flight, as one fleet for each turn, destination and owner that has any.
    pub fn fleets(&self) -> impl Iterator<Item = Fleet> + Clone {
        let rows = self.view().1.chunks(usize::from(self.size.planets).max(1));
        rows.zip(1..).flat_map(|(row, turns_left)| {
            row.iter().zip(0..).flat_map(move |(landing, destination)| {
                let fleet = move |owner: Side| {
                    let ships = landing[owner.index()];
                    (ships > 0).then_some(Fleet { owner, ships, destination, turns_left })
                };
                Side::BOTH.into_iter().filter_map(fleet)
            })
        })
    }

    /// The turns between the two planets that are furthest apart.
    pub fn longest_trip(&self) -> u8 {
        self.size.longest
    }

    /// Launches a fleet. Give both sides' orders, and then call [`advance`](State::advance).
    ///
    /// # Errors
    /// If the rules forbid it, which in the contest forfeits the game.
    pub fn launch(&mut self, side: Side, order: Order) -> Result<(), Refusal> {
        let Order { source, destination, ships } = order;
        let (from, to) =
            self.planet(source).zip(self.planet(destination)).ok_or(Refusal::NoSuchPlanet)?;
        refuse_if(from.owner != Some(side), Refusal::NotOwned)?;
        refuse_if(source == destination, Refusal::NoTrip)?;
        refuse_if(ships > from.ships, Refusal::TooFewShips)?;
        self.tables().0[usize::from(source)].ships -= ships;
        self.size.ships -= ships;
        let fleet = Fleet { owner: side, ships, destination, turns_left: from.trip(to) as u8 };
        self.add(Entry::Fleet(fleet, source))
    }

    /// Ends the turn: planets grow, fleets move, and those that land fight.
    pub fn advance(&mut self) {
        let mut total = self.size.ships;
        let (planets, landings) = self.tables();
        for (number, planet) in planets.iter_mut().enumerate() {
            let growth = if planet.owner == 0 { 0 } else { planet.growth.into() };
            let growth = (MAX_SHIPS - total).min(growth);
            let [black, white] = landings.get(number).copied().unwrap_or_default();
            let mut forces = [0, black, white];
            forces[usize::from(planet.owner)] += planet.ships + growth;
            let (winner, left) = fight(forces);
            total = total + growth + left - forces.iter().sum::<u32>();
            (planet.owner, planet.ships) = (winner.map_or(planet.owner, u16::from), left);
        }
        landings.copy_within(planets.len().min(landings.len()).., 0);
        (self.size.rows, self.size.ships) = (self.size.rows.saturating_sub(1), total);
    }

    /// A side's ships, on planets and in flight. After the last turn, the side with more wins.
    pub fn ships(&self, side: Side) -> u32 {
        let landed = self.planets().filter(|planet| planet.owner == Some(side));
        let flying = self.view().1.iter().map(|landing| landing[side.index()]);
        landed.map(|planet| planet.ships).chain(flying).sum()
    }

    /// The result, once a side has no planet and no fleet.
    pub fn outcome(&self) -> Option<Outcome> {
        let [black, white] = Side::BOTH.map(|side| {
            self.planets().any(|planet| planet.owner == Some(side)) || self.ships(side) > 0
        });
        (!black || !white).then(|| Outcome::from_margin(i32::from(black) - i32::from(white)))
    }

    /// The result of a game that has reached its last turn.
    pub fn adjudicate(&self) -> Outcome {
        let [black, white] = Side::BOTH.map(|side| self.ships(side) as i32);
        self.outcome().unwrap_or(Outcome::from_margin(black - white))
    }

    /// The memory that the map leaves free.
    pub(crate) fn spare(&self) -> &[u64] {
        &self.memory.words()[self.used()..self.size.room / 8]
    }

    /// A state over the same bytes, and the memory that the map leaves free.
    pub(crate) fn split(&mut self) -> (State<'_>, &mut [u64]) {
        let (used, size) = (self.used(), self.size);
        let (own, spare) = self.memory.words_mut()[..size.room / 8].split_at_mut(used);
        (State { memory: own.into(), size: StateSize { room: 8 * used, ..size } }, spare)
    }

    fn used(&self) -> usize {
        State::memory_needed(self.size.planets, self.size.longest) / 8
    }

    fn view(&self) -> (&[Stored], &[Landing]) {
        let (memory, planets) = (&mut self.memory.words(), usize::from(self.size.planets));
        (read(memory, planets), read(memory, planets * usize::from(self.size.rows)))
    }

    fn tables(&mut self) -> (&mut [Stored], &mut [Landing]) {
        let (memory, planets) = (&mut self.memory.words_mut(), usize::from(self.size.planets));
        (take(memory, planets), take(memory, planets * usize::from(self.size.rows)))
    }
}

/// Resolves a battle of three forces. Returns the winner's index, or `None` for a tie, and the
/// ships that survive.
pub(super) fn fight([a, b, c]: [u32; 3]) -> (Option<u8>, u32) {
    let (winner, lead) = match () {
        () if a >= b.max(c) => (0, a - b.max(c)),
        () if b >= c => (1, b - a.max(c)),
        () => (2, c - a.max(b)),
    };
    ((lead > 0).then_some(winner), lead)
}
