use super::{
    Board, Point, Rules, Score,
    ownership::{Ownership, PointOwnership},
    storage::{BORDER, Capacity, STONE, State, colour_of, side_of},
};
use crate::game::Side;
use core::fmt;

/// A read-only view of a player's Go position, for any board size. It displays as a diagram.
///
/// ```
/// use plyweight::{Goal, Level, Side, go::{self, Action, Rules}};
/// let mut memory = [0; 768];
/// let mut player = go::player(&mut memory[..], Rules::default(), Level::LOOKAHEAD, 1)?;
/// player.play(Action::Play(Side::Black, "E5".parse()?).into())?;
/// player.think(Goal::Score)?;
/// player.finish();
/// let view = go::view(&player).unwrap();
/// assert_eq!(view.stone("E5".parse()?), Some(Side::Black));
/// assert!(view.ownership("E5".parse()?) > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Ownership, dead stones and the score come from the playouts of the last search. That search must
/// be of this position, with the goal of a score or an analysis. Otherwise every stone counts as
/// alive, no empty point is owned, and there is no score.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) state: &'a State,
    /// By slot.
    grid: &'a [u8],
    stride: usize,
    ownership: Option<Ownership<'a>>,
    /// Whether the ownership comes from a search for the score, and not from an analysis.
    pub(super) is_counted: bool,
}

impl<'a> View<'a> {
    pub(crate) fn new<C: Capacity>(
        board: &'a Board<C>,
        scratch: Option<&'a [u64]>,
        is_counted: bool,
    ) -> View<'a> {
        let ownership = scratch.map(|scratch| Ownership::read(scratch, C::SPAN));
        View {
            state: board.state(),
            grid: &board.0.grid().as_ref()[C::FIRST..],
            stride: C::STRIDE,
            is_counted,
            ownership: ownership.filter(|ownership| ownership.totals.complete != 0),
        }
    }

    /// The size, komi and ko rule.
    pub fn rules(&self) -> Rules {
        self.state.rules
    }

    /// The stones that `side` has captured.
    pub fn captures(&self, side: Side) -> u16 {
        self.state.captures[side.index()]
    }

    /// The stone on a point, if there is one.
    pub fn stone(&self, point: Point) -> Option<Side> {
        let colour = self.grid[self.slot(point)?];
        (colour & STONE != 0).then(|| side_of(colour))
    }

    /// Who is likely to own a point: from 100 if Black did in every playout, to -100 if White did.
    pub fn ownership(&self, point: Point) -> i8 {
        let (Some(ownership), Some(tally)) = (self.ownership, self.tally(point)) else { return 0 };
        let lean = i32::from(tally.held[0]) - i32::from(tally.held[1]);
        (100 * lean / i32::from(ownership.totals.playouts.max(1))) as i8
    }

    /// The side that scores a point, once dead stones are removed.
    pub fn owner(&self, point: Point) -> Option<Side> {
        let Some(tally) = self.tally(point) else { return self.stone(point) };
        (tally.counted != BORDER).then(|| side_of(tally.counted))
    }

    /// Whether a point holds a dead stone: one that cannot escape capture.
    pub fn is_dead(&self, point: Point) -> bool {
        self.stone(point).is_some_and(|side| self.owner(point) != Some(side))
    }

    /// Whether a point holds a stone in seki, a standoff in which neither side can capture. Such a
    /// stone is alive, and its chain touches a point that neither side takes in the playouts.
    pub fn is_in_seki(&self, point: Point) -> bool {
        let (Some(ownership), Some(side), Some(start)) =
            (self.ownership, self.stone(point), self.slot(point))
        else {
            return false;
        };
        let mut chain = [0u32; 12];
        let has = |chain: &[u32; 12], slot: usize| chain[slot / 32] >> (slot % 32) & 1 != 0;
        chain[start / 32] |= 1 << (start % 32);
        let (slots, mut grown) = (ownership.tallies.len(), !self.is_dead(point));
        while core::mem::take(&mut grown) {
            for slot in (0..slots).filter(|&slot| self.grid[slot] != BORDER) {
                let beside = [
                    slot + 1,
                    slot + self.stride,
                    slot.wrapping_sub(1),
                    slot.wrapping_sub(self.stride),
                ];
                if has(&chain, slot) || !beside.iter().any(|&at| at < slots && has(&chain, at)) {
                    continue;
                }
                if self.grid[slot] == colour_of(side) {
                    chain[slot / 32] |= 1 << (slot % 32);
                    grown = true;
                } else if self.grid[slot] & STONE == 0 && ownership.holds(slot, BORDER, 8) {
                    return true;
                }
            }
        }
        false
    }

    /// Black's lead by area after komi, with dead stones taken off.
    pub fn score(&self) -> Option<Score> {
        self.ownership.map(|ownership| Score::from_halves(ownership.totals.lead))
    }

    fn slot(&self, point: Point) -> Option<usize> {
        let slot = usize::from(point.row) * self.stride + usize::from(point.column);
        (point.row.max(point.column) < self.rules().size()).then_some(slot)
    }

    fn tally(&self, point: Point) -> Option<PointOwnership> {
        Some(self.ownership?.tallies[self.slot(point)?])
    }
}

impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.rules().size();
        f.write_str("  ")?;
        for column in 0..size {
            write!(f, " {}", Point { row: 0, column }.letter())?;
        }
        for point in Point::all(size) {
            if point.column == 0 {
                write!(
                    f,
                    "\n{}{}",
                    if point.row < 9 { " " } else { "" },
                    u32::from(point.row) + 1
                )?;
            }
            f.write_str(self.stone(point).map_or(" .", |side| [" X", " O"][side.index()]))?;
        }
        Ok(())
    }
}
