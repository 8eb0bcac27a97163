//! Game clocks, and how much of one to spend on a move. All times are in milliseconds.
//!
//! ```
//! use plyweight::clock::{Clock, Overtime, TimeControl};
//! let overtime = Overtime::Japanese { period: 30_000, periods: 3 };
//! let mut clock = Clock::new(TimeControl { main: 60_000, overtime });
//! clock.charge(100_000)?;
//! assert_eq!((clock.left(), clock.count()), (30_000, 2));
//! # Ok::<(), plyweight::clock::FlagFell>(())
//! ```

pub use crate::base::text::milliseconds;
use crate::{game::Side, search::Allowance};
use core::fmt;

/// What a player gets besides the main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// With a narrower tag, copying a clock links a general `memcpy`.
#[repr(u32)]
pub enum Overtime {
    /// Nothing: sudden death.
    None,
    /// This much is added after each move.
    Increment(u32),
    /// Byo-yomi: a period is used up only by a move that outlasts it. With no main time and one
    /// period, this is a limit a move.
    Japanese {
        /// The length of each.
        period: u32,
        /// How many there are.
        periods: u16,
    },
    /// A new period starts after every so many moves.
    Canadian {
        /// The length of each.
        period: u32,
        /// The moves to make in it.
        stones: u16,
    },
}

/// The time that each player starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TimeControl {
    /// The main time.
    pub main: u32,
    /// What comes with it or after it.
    pub overtime: Overtime,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Clock {
    overtime: Overtime,
    left: u32,
    count: u16,
}

/// A move took longer than the clock had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FlagFell;

impl fmt::Display for FlagFell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("out of time")
    }
}

impl core::error::Error for FlagFell {}

/// An unsettled move may take this many times its share.
const STRETCH: u32 = 3;
/// One part in this many of any time is never planned for.
const RESERVE: u32 = 16;

impl Clock {
    /// The clock at the start of a game.
    pub fn new(control: TimeControl) -> Clock {
        let mut clock = Clock { overtime: control.overtime, left: control.main, count: 0 };
        if control.main == 0 {
            (clock.left, clock.count) = clock.period();
        }
        clock
    }

    /// What is left of the main time, or in overtime of the current period.
    pub fn left(&self) -> u32 {
        self.left
    }

    /// 0 in the main time. In overtime, the periods left (Japanese) or the stones (Canadian).
    pub fn count(&self) -> u16 {
        self.count
    }

    /// Sets [`left`](Clock::left) and [`count`](Clock::count), as a referee reports them.
    pub fn set(&mut self, left: u32, count: u16) {
        (self.left, self.count) = (left, count);
    }

    /// The longest that the next move may take.
    pub fn deadline(&self) -> u32 {
        let later = match (self.overtime, self.count) {
            (Overtime::Japanese { period, periods }, 0) => period.saturating_mul(periods.into()),
            (Overtime::Japanese { period, .. }, count) => {
                period.saturating_mul(u32::from(count) - 1)
            }
            (Overtime::Canadian { period, .. }, 0) => period,
            _ => 0,
        };
        self.left.saturating_add(later)
    }

    /// Takes one move's time. Past the deadline the clock is left with nothing.
    pub fn charge(&mut self, mut spent: u32) -> Result<(), FlagFell> {
        if spent > self.deadline() {
            self.set(0, self.count.min(1));
            return Err(FlagFell);
        }
        let (period, count) = self.period();
        while spent > self.left {
            spent -= self.left;
            self.set(period, if self.count == 0 { count } else { self.count - 1 });
        }
        self.left -= spent;
        match (self.overtime, self.count) {
            (Overtime::Increment(increment), _) => self.left = self.left.saturating_add(increment),
            (Overtime::Japanese { .. }, 1..) => self.left = period,
            (Overtime::Canadian { .. }, 1) => self.set(period, count),
            (Overtime::Canadian { .. }, 2..) => self.count -= 1,
            _ => {}
        }
        Ok(())
    }

    /// A fresh period and its count, or zeros.
    fn period(&self) -> (u32, u16) {
        match self.overtime {
            Overtime::Japanese { period, periods: count @ 1.. }
            | Overtime::Canadian { period, stones: count @ 1.. } => (period, count),
            _ => (0, 0),
        }
    }

    /// Plans a move, with about `moves` to come, each of which loses `lag` on its way to the clock.
    pub(crate) fn allowance(&self, moves: u16, lag: u32, opponent: &Clock) -> Allowance {
        let share = |time: u32, moves: u16| {
            ((time - time / RESERVE) / u32::from(moves.max(1))).saturating_sub(lag)
        };
        let (period, count) = self.period();
        let (renewed, lag_a_move) = match (self.overtime, self.count) {
            (Overtime::Japanese { .. }, 1..) => {
                return Allowance::fixed(share(self.left.min(period), 1));
            }
            (_, 1..) => return Allowance::fixed(share(self.left, self.count)),
            (Overtime::Japanese { .. }, _) if count > 0 => (share(period, 1), 0),
            (Overtime::Canadian { .. }, _) if count > 0 => (share(period, count), 0),
            (Overtime::Increment(increment), _) => {
                (share(increment, 1).min(share(self.left, 3)), lag.saturating_sub(increment))
            }
            _ => (0, lag),
        };
        // Lag is set aside for a game far longer than expected: hasty moves make it so.
        let longest = 3 * u32::from(moves) + 32;
        let free = share(self.left, 1).saturating_sub(lag_a_move.saturating_mul(longest));
        let mut target = free / u32::from(moves.max(4));
        if opponent.count == 0 && opponent.left / 2 > self.left {
            // Far behind on the clock: catch up, or the opponent can win by dragging the game out.
            target -= target / 4;
        }
        // Even then a sliver goes to thinking, which ends a game sooner than random moves do.
        let target = target.max(self.left / RESERVE / longest);
        let limit = (free / 4).clamp(target, target.saturating_mul(STRETCH));
        Allowance { target: target.saturating_add(renewed), limit: limit.saturating_add(renewed) }
    }
}

/// Milliseconds that a move is taken to lose on its way to the clock, unless the caller says otherwise.
const DEFAULT_LAG: u32 = 50;

/// A player's two clocks. [`Player::clocks_mut`](crate::Player::clocks_mut) returns them.
#[derive(Clone, Copy, Debug)]
pub struct Clocks {
    /// A clock as it is at the start of a game, or `None` with no time control.
    fresh: Option<Clock>,
    /// Black's clock and White's, once the caller has asked for either in this game.
    running: Option<[Clock; 2]>,
    pub(crate) lag: u32,
}

impl Clocks {
    pub(super) const NONE: Clocks = Clocks { fresh: None, running: None, lag: DEFAULT_LAG };

    /// Gives both sides fresh clocks, now and at each new game. `None` plays without a clock.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        (self.fresh, self.running) = (control.map(Clock::new), None);
    }

    /// A side's clock, if there is a time control. Bring both clocks up to date before each search,
    /// with [`Clock::charge`] or [`Clock::set`].
    pub fn get_mut(&mut self, side: Side) -> Option<&mut Clock> {
        Some(&mut self.running.get_or_insert([self.fresh?; 2])[side.index()])
    }

    /// Sets the milliseconds that a move may lose between the end of its search and the clock.
    /// Allow for a slow link and for your longest step. The default is 50.
    pub fn set_lag(&mut self, milliseconds: u32) {
        self.lag = milliseconds;
    }

    pub(super) fn reset(&mut self) {
        self.running = None;
    }

    pub(super) fn has_time_control(&self) -> bool {
        self.fresh.is_some()
    }

    /// Plans a move of `side`, which has about `moves` to come.
    pub(super) fn allowance(&self, side: Side, moves: u16) -> Option<Allowance> {
        let clocks = self.running.unwrap_or([self.fresh?; 2]);
        Some(clocks[side.index()].allowance(moves, self.lag, &clocks[(!side).index()]))
    }
}
