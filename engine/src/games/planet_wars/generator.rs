//! Generates random maps like the contest's.

use super::{Planet, planet::UNIT};
use crate::{
    base::{Rng, fixed::root},
    game::Side,
};
use heapless::Vec;

/// The radius of the map, in thousandths of a turn's flight.
const RADIUS: i32 = 14_990;
/// Every distance is at least this many thousandths from a whole number, so that all bots round it
/// to the same trip.
const MARGIN: u32 = 3;

/// A map that is symmetric about its centre or about a line. It has 15 to 30 planets and trips of 2
/// to 30 turns. Planet 0 is the centre, and 1 and 2 are the homes.
///
/// ```
/// use plyweight::planet_wars::random_map;
/// assert!(random_map(7).eq(random_map(7)) && random_map(7).len() >= 15);
/// ```
pub fn random_map(seed: u64) -> impl ExactSizeIterator<Item = Planet> + Clone {
    let (rng, mut map) = (&mut Rng::new(seed), Vec::<Planet, 30>::new());
    let (is_mirrored, wanted) = (rng.below(2) == 0, 15 + usize::from(rng.below(16)));
    let neutral = |rng: &mut Rng, x: i32, y: i32| {
        let (ships, growth) = (1 + u32::from(rng.below(100)), 1 + rng.below(5) as u8);
        Planet { x: 15 * UNIT + 1000 * x, y: 15 * UNIT + 1000 * y, owner: None, ships, growth }
    };
    map.push(Planet { growth: rng.below(6) as u8, ..neutral(rng, 0, 0) }).ok();
    while map.len() + usize::from(!is_mirrored) < wanted.max(16 - usize::from(is_mirrored)) {
        let [x, y] = [(); 2].map(|()| i32::from(rng.below(2 * RADIUS as u16)) - RADIUS);
        // A mirrored map has a few planets on its axis, which have no twin.
        let is_single =
            is_mirrored && map.len() > 1 && (map.len() == wanted - 1 || rng.below(8) == 0);
        let x = if is_single { 0 } else { x };
        let mut first = neutral(rng, x, y);
        let twin = neutral(rng, -x, if is_mirrored { y } else { -y });
        let mut second = Planet { x: twin.x, y: twin.y, ..first };
        if map.len() == 1 {
            first = Planet { owner: Some(Side::Black), ships: 100, growth: 5, ..first };
            second = Planet { owner: Some(Side::White), ships: 100, growth: 5, ..second };
        }
        let gap = if map.len() == 1 { 4 } else { 2 };
        if x * x + y * y <= RADIUS * RADIUS
            && map.iter().all(|&other| is_clear(first, other))
            && (is_single || is_clear(first, second) && first.trip(second) >= gap)
        {
            map.extend_from_slice(&[first, second][..2 - usize::from(is_single)]).ok();
        }
    }
    map.into_iter()
}

fn is_clear(a: Planet, b: Planet) -> bool {
    let distance = root((a.x.abs_diff(b.x) / 1000).pow(2) + (a.y.abs_diff(b.y) / 1000).pow(2));
    distance > 1000 && (MARGIN..1000 - MARGIN).contains(&(distance % 1000))
}
