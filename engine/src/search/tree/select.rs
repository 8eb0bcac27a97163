//! Which child to try next, and which to play.

use super::pool::{NONE, Node, WIN, children};
use crate::{
    base::{features::HAS_PLAYOUT_TREE, fixed},
    search::amaf::Tally,
};

/// With a value oracle: the weight of the prior term of Rosin's PUCT, in 16ths.
const PRIOR_WEIGHT: u32 = 10;
/// With a value oracle: how far below its parent an untried move is taken to be, out of `WIN`.
const UNTRIED_PENALTY: u32 = 50;
/// With a value oracle: the uncertainty of a value after one visit, out of `WIN`.
const DOUBT: u32 = 150;
/// With playouts: the weight of the prior term, in 16ths.
const PLAYOUT_PRIOR_WEIGHT: u32 = 6;
/// With playouts: the weight of the exploration term of UCT, out of `WIN`.
const EXPLORATION: u32 = 60;
/// With playouts: the most visits that RAVE statistics can be worth.
const RAVE_EQUIVALENCE: u32 = 400;

/// The child to descend into. `rave` is empty when an oracle values the leaves.
#[inline(never)]
pub(super) fn most_urgent(nodes: &[Node], rave: &[Tally], parent: u16) -> u16 {
    let above = &nodes[usize::from(parent)];
    // 16 times the square root of the visits.
    let root_visits = fixed::root(above.visits.max(1) << 8);
    let (mut best, mut highest) = (NONE, 0);
    for index in children(nodes, parent) {
        let node = &nodes[usize::from(index)];
        let side = node.side();
        let (value, weight) = match rave.get(usize::from(index)).filter(|_| HAS_PLAYOUT_TREE) {
            Some(tally) => {
                let damped =
                    |amount: u32| amount * RAVE_EQUIVALENCE / (RAVE_EQUIVALENCE + tally.count());
                let total = node.total + damped(tally.half_points(side) * 16) * (WIN / 32);
                let mean = total / (node.visits + damped(tally.count())).max(1);
                let doubt = EXPLORATION * fixed::root_log(above.visits);
                (mean + doubt / fixed::root((node.visits + 1) << 10), PLAYOUT_PRIOR_WEIGHT)
            }
            None if node.visits == 0 => {
                (above.mean(side).saturating_sub(UNTRIED_PENALTY), PRIOR_WEIGHT)
            }
            None => (node.mean(side), PRIOR_WEIGHT),
        };
        let pull = (u32::from(node.prior >> 4) * root_visits / 16 * weight) / (node.visits + 1);
        // In 64ths of a value's unit.
        let urgency = 64 * value + pull + 1;
        if urgency > highest {
            (best, highest) = (index, urgency);
        }
    }
    best
}

/// The two most visited children, with ties going to the better value, then to the earlier child.
#[inline(never)]
pub(super) fn leaders(nodes: &[Node], parent: u16) -> [u16; 2] {
    let standing = |index: u16| {
        let node = &nodes[usize::from(index)];
        (index != NONE).then_some((node.visits, node.total))
    };
    children(nodes, parent).fold([NONE; 2], |[first, second], index| {
        if standing(index) > standing(first) {
            [index, first]
        } else if standing(index) > standing(second) {
            [first, index]
        } else {
            [first, second]
        }
    })
}

/// Of the two most visited children, the one whose value has the higher lower bound. With only a
/// few dozen simulations, visit counts alone are too coarse.
pub(super) fn surest(nodes: &[Node], parent: u16) -> u16 {
    let [first, second] = leaders(nodes, parent);
    let floor = |index: u16| {
        let node = &nodes[usize::from(index)];
        let doubt = (16 * DOUBT).checked_div(fixed::root(node.visits << 8))?;
        Some(node.mean(node.side()) + DOUBT - doubt)
    };
    if floor(second) > floor(first) { second } else { first }
}
