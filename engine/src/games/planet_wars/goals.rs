//! What a side could achieve at one planet, when, and with how many ships.

use super::{
    Tuning,
    forecast::{Forecast, USUAL_TRIP},
};
use bytemuck::{Pod, Zeroable};

/// The most turns ahead that goals and threats are simulated.
pub(super) const WINDOW: usize = 32;
/// How many goals a reply tries.
const TRIALS: usize = 5;
/// How many landing turns are compared for one goal.
const TIMINGS: u8 = 3;

/// Who is to launch, and from which turn.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub side: i8,
    pub now: usize,
}

/// Ships that land together on one planet.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Goal {
    pub ships: i32,
    pub target: u16,
    pub turn: u16,
}

/// A goal, and the ships that it gains by the horizon.
#[derive(Clone, Copy, Default)]
pub(super) struct Rated {
    pub goal: Goal,
    pub gain: i32,
}

/// Which goals to look for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GoalFilter {
    /// Goals that the enemy cannot defeat.
    Sound,
    /// Sound goals, but not at neutral planets.
    Aggressive,
    /// Also goals that a full counterattack might undo. The search must verify them.
    Bold,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Neutral,
    Defence,
    /// An attack, or the recapture of a planet that cannot be held.
    Capture,
}

impl Forecast<'_> {
    /// The best goal of each [`Kind`] at a planet. A kind with no goal has 0 ships.
    pub fn goals(
        &self,
        target: usize,
        mover: Mover,
        filter: GoalFilter,
        tuning: &Tuning,
    ) -> [Rated; 3] {
        let (Mover { side, now }, summary) = (mover, self.summaries[target]);
        let (mut found, horizon) = ([Rated::default(); 3], self.header.horizon as i32);
        let (owners, ships, traffic) = self.timeline(target);
        let (growth, sign) = (summary.growth, i32::from(side));
        let is_open = summary.owner != side || owners[now..].contains(&-side);
        let Some((_, near)) = self.nearest(target, side).filter(|_| is_open) else { return found };
        if summary.owner == 0
            && (filter == GoalFilter::Aggressive
                || growth * (horizon - (now + near) as i32) <= ships[ships.len() - 1])
        {
            return found;
        }
        // The window opens now, or for a distant planet when the first ships can land.
        let first = if near > USUAL_TRIP { now + near } else { now };
        let (length, soonest) =
            (WINDOW.min(self.header.turns.saturating_sub(first)), now + near - first);
        let (ours, theirs) = (&mut [0; WINDOW][..length], &mut [0; WINDOW][..length]);
        self.reach(target, side, [first, now], ours);
        self.reach(target, -side, [first, now + 1], theirs);
        let wariness =
            if filter == GoalFilter::Bold { tuning.bold_wariness } else { tuning.wariness };
        let far = self.nearest(target, -side).map_or(usize::MAX, |(_, trip)| trip);
        let is_safe = far >= near + tuning.safe_lead as usize;
        let share = |ships: i32, sixteenths: i16| (ships * i32::from(sixteenths)) >> 4;

        let mut tries = [0; 3];
        for delay in soonest..length {
            let turn = first + delay;
            let here = traffic[turn];
            let (kind, patience) = match [owners[turn - 1], owners[turn]].map(|owner| owner * side)
            {
                [0, 0] if here.landing[usize::from(side > 0)] == 0 => {
                    (Kind::Neutral, tuning.patience)
                }
                [1, -1] => (Kind::Defence, i16::MAX),
                [-1, -1] if usize::from(summary.since) + 1 >= turn => (Kind::Capture, i16::MAX),
                [-1, -1] => (Kind::Capture, tuning.attack_patience),
                _ => continue,
            };
            let garrison = ships[turn] + (-sign * here.leaving).max(0);
            let least = garrison + i32::from(kind != Kind::Defence);
            let mut need = match kind {
                Kind::Neutral if filter == GoalFilter::Aggressive => continue,
                Kind::Neutral if is_safe => least,
                // The enemy is near, so send enough to beat an attack that lands one turn later.
                Kind::Neutral => least.max(garrison + theirs[(delay + 1).min(length - 1)] - growth),
                Kind::Defence => least,
                Kind::Capture => least + share(theirs[delay], tuning.caution),
            };
            if need > ours[delay]
                || delay - soonest > patience as usize
                || tries[kind as usize] == TIMINGS
            {
                continue;
            }

            // Add enough ships to hold it against the fleets in flight. Then find how long it holds
            // against every ship that the enemy could still send.
            let (mut stock, mut gained, mut is_held) = (-garrison, 0, true);
            for later in turn..owners.len() {
                if later > turn {
                    let [bot, enemy] = traffic[later].landing;
                    stock += growth + sign * (bot - enemy) - (sign * traffic[later].leaving).max(0);
                    need = need.max(-stock);
                    if let Some((help, threat)) =
                        ours.get(later - first).zip(theirs.get(later - first))
                    {
                        is_held &= stock + help >= share(*threat, wariness);
                    }
                }
                if is_held && (later as i32) < horizon {
                    gained += 1 - i32::from(side * owners[later]);
                }
            }
            if need > ours[delay] {
                continue;
            }
            tries[kind as usize] += if is_held { TIMINGS - tries[kind as usize] } else { 1 };
            if is_held {
                gained +=
                    (1 - i32::from(side * summary.owner)) * (horizon - owners.len() as i32).max(0);
            }
            let gain = match kind {
                // The enemy would take it from us without paying for the neutral garrison.
                Kind::Neutral if !is_held => continue,
                Kind::Neutral => {
                    growth * gained - garrison * (1 + i32::from(summary.owner == -side))
                }
                _ => growth * gained + i32::from(tuning.conquest),
            };
            if gain > found[kind as usize].gain {
                let goal = Goal { ships: need, target: target as u16, turn: turn as u16 };
                found[kind as usize] = Rated { goal, gain };
            }
        }
        found
    }

    /// Launches ships for a goal, from the nearest planets first. All land on the goal's turn.
    pub fn pursue(&mut self, goal: Goal, Mover { side, now }: Mover) {
        let (target, turn, mut wanted) = (goal.target.into(), usize::from(goal.turn), goal.ships);
        for rank in 0..self.header.planets - 1 {
            let (source, trip) = self.neighbour(target, rank);
            if wanted == 0 || now + trip > turn {
                break;
            }
            let ships = self.spare(source, turn - trip).min(wanted);
            if self.summaries[source].owner == side && ships > 0 {
                self.launch(source, target, turn - trip, i32::from(side) * ships);
                wanted -= ships;
            }
        }
        self.settle();
    }

    /// Greedily pursues the goals with the best gain per ship, and keeps those that raise the
    /// evaluation. Returns whether any kept goal is at a neutral planet.
    pub fn pursue_best(&mut self, mover: Mover, filter: GoalFilter, tuning: &Tuning) -> bool {
        let best = |forecast: &Forecast<'_>, target| {
            let goals = forecast.goals(target, mover, filter, tuning).into_iter().enumerate();
            goals.filter(|(_, rated)| rated.gain > 0).max_by_key(|(_, rated)| rated.gain)
        };
        let mut queue = [(0, 0); TRIALS];
        for (_, Rated { goal, gain }) in (0..self.header.planets).filter_map(|at| best(self, at)) {
            let merit =
                1 + 256 * gain as u32 / (1 + goal.ships + i32::from(tuning.overhead)) as u32;
            if let Some(place) = queue.iter().position(|&(other, _)| merit > other) {
                queue.copy_within(place..TRIALS - 1, place + 1);
                queue[place] = (merit, goal.target);
            }
        }
        let (next, mut score, mut is_greedy) =
            (Mover { side: -mover.side, now: mover.now + 1 }, None, false);
        for (_, target) in queue.into_iter().take_while(|&(merit, _)| merit > 0) {
            let Some((kind, Rated { goal, .. })) = best(self, target.into()) else { continue };
            let before = *score.get_or_insert_with(|| self.evaluate(mover.side, next, tuning));
            let kept = self.header.launched;
            self.pursue(goal, mover);
            let after = self.evaluate(mover.side, next, tuning);
            if after > before {
                (score, is_greedy) = (Some(after), is_greedy || kind == Kind::Neutral as usize);
            } else {
                self.rewind(kept);
                self.settle();
            }
        }
        is_greedy
    }
}
