//! A game's whole history. The engine's state does not record where a fleet came from, but the
//! protocol and the pictures need that.

use super::maps::Map;
use crate::games::ending::Ending;
use anyhow::Result;
use plyweight::{
    Outcome, Side,
    planet_wars::{Order, Planet, Refusal, State, TURNS},
};
use std::fmt::Write;

/// The ships that one side sent along one route in one turn.
#[derive(Clone, Copy)]
pub struct Fleet {
    pub side: Side,
    pub order: Order,
    pub turn: usize,
    pub trip: usize,
}

pub struct Game {
    pub map: Map,
    pub state: State<'static>,
    /// The planets at the start, and then after each turn.
    pub history: Vec<Vec<Planet>>,
    /// Every fleet so far, in the order of launch.
    pub fleets: Vec<Fleet>,
}

impl Game {
    pub fn new(map: Map) -> Result<Game> {
        let (state, history) = (map.state()?, vec![map.planets.clone()]);
        Ok(Game { map, state, history, fleets: Vec::new() })
    }

    /// The number of turns that have been played.
    pub fn turn(&self) -> usize {
        self.history.len() - 1
    }

    pub fn turns_left(&self) -> u16 {
        TURNS - self.turn() as u16
    }

    /// Carries out an order as the contest's referee did. Ships sent to their own planet stay
    /// there. Orders along the same route in one turn are combined into one fleet.
    pub fn launch(&mut self, side: Side, order: Order) -> Result<(), Refusal> {
        let [from, to] = [order.source, order.destination].map(|number| self.state.planet(number));
        match self.state.launch(side, order) {
            Err(Refusal::NoTrip) if from.is_some_and(|from| order.ships <= from.ships) => {
                return Ok(());
            }
            Err(Refusal::NoTrip) => return Err(Refusal::TooFewShips),
            result => result?,
        }
        let (turn, trip) =
            (self.turn(), from.zip(to).map_or(0, |(from, to)| from.trip(to)) as usize);
        let mut fresh = self.fleets.iter_mut().rev().take_while(|fleet| fleet.turn == turn);
        match fresh.find(|fleet| Order { ships: order.ships, ..fleet.order } == order) {
            Some(fleet) => fleet.order.ships += order.ships,
            None if order.ships > 0 => self.fleets.push(Fleet { side, order, turn, trip }),
            None => {}
        }
        Ok(())
    }

    pub fn advance(&mut self) {
        self.state.advance();
        self.history.push(self.state.planets().collect());
    }

    /// The fleets that are between planets.
    pub fn flying(&self) -> impl Iterator<Item = &Fleet> {
        self.fleets.iter().filter(|fleet| fleet.turn + fleet.trip > self.turn())
    }

    /// The protocol's text for the state. The receiving side always appears as player 1.
    pub fn text(&self, side: Side) -> String {
        let (seen, mut text) =
            (|owner: Side| Side::BOTH[usize::from(owner != side)], String::new());
        for planet in self.state.planets() {
            writeln!(text, "{}", Planet { owner: planet.owner.map(seen), ..planet }).ok();
        }
        for &Fleet { side, order: Order { source, destination, ships }, turn, trip } in
            self.flying()
        {
            let (owner, left) = (seen(side).index() + 1, turn + trip - self.turn());
            writeln!(text, "F {owner} {ships} {source} {destination} {trip} {left}").ok();
        }
        text + "go"
    }

    /// Each turn's orders: Black's, a slash, and White's.
    pub fn moves(&self) -> Vec<String> {
        let mut turns = vec![[const { Vec::new() }; 2]; self.turn()];
        for fleet in &self.fleets {
            turns[fleet.turn][fleet.side.index()].push(fleet.order.to_string());
        }
        turns
            .iter()
            .map(|[black, white]| format!("{}/{}", black.join(","), white.join(",")))
            .collect()
    }

    /// The result, if the game is over.
    pub fn ending(&self) -> Option<Ending> {
        let outcome =
            self.state.outcome().or((self.turns_left() == 0).then(|| self.state.adjudicate()))?;
        let ([black, white], turns) = (Side::BOTH.map(|side| self.state.ships(side)), self.turn());
        let (more, fewer) = (black.max(white), black.min(white));
        let (result, reason) = match outcome {
            Outcome::Draw => {
                ("0".into(), format!("each side has {black} ships after {turns} turns"))
            }
            Outcome::Win(side) => (
                format!("{}+{}", ["B", "W"][side.index()], more - fewer),
                format!("{side} has {more} ships to {fewer} after {turns} turns"),
            ),
        };
        Some(Ending { outcome, result, reason })
    }
}
