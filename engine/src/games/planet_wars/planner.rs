//! Lists the bot's plans, and supplies the replies to them.
//!
//! A plan is an earlier plan and one more goal, so the list is a tree. It grows best first: the plan
//! that scores highest is the next to be tried with each goal that is still within reach.

use super::{
    Order, State, Tuning,
    fate::{Extent, Fate},
    goals::{Goal, Mover, Temper},
    positioner::Stance,
};
use crate::{
    Rng, Side,
    arena::{take, words},
    search::{Choice, Planner},
};
use bytemuck::{Pod, Zeroable};

/// The most goals in a plan.
const MOST_GOALS: usize = 10;
const BOT: Mover = Mover { side: 1, now: 0 };
const NO_SHIFT: u8 = u8::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Plan {
    /// It has no ships in a plan that only changes its parent's stance.
    goal: Goal,
    score: i32,
    /// The same for plans with the same launches.
    key: u32,
    parent: u16,
    source: u8,
    /// The goals in it, or `u8::MAX` once it is to get no more.
    goals: u8,
}

/// What lasts from step to step, beside the tables.
#[derive(Clone, Copy, Default)]
pub(crate) struct Notes {
    extent: Extent,
    capacity: usize,
    listed: usize,
    /// The plan that is being extended, and the next of its children to try.
    growing: Option<(u16, u16)>,
    salt: u32,
    /// Whether the last best reply at each ply had a goal, and whether one was a neutral.
    had_goal: u32,
    had_neutral: u32,
}

impl Notes {
    /// The words of the tables for a map, and for each plan.
    pub fn words(planets: u8, longest_trip: u8, plans: usize) -> usize {
        Extent::new(planets, longest_trip).words() + words::<Plan>(plans)
    }

    /// The launches of the present turn, in the line of play that the tables hold.
    pub fn orders(&self, memory: &[u64]) -> impl Iterator<Item = Order> {
        let launches = Fate::launches_in(&self.extent, memory).iter();
        launches.filter(|launch| launch.turn == 0 && launch.ships > 0).map(|launch| Order {
            source: launch.source,
            destination: launch.destination,
            ships: launch.ships as u32,
        })
    }
}

pub(crate) struct Strategist<'a> {
    fate: Fate<'a>,
    plans: &'a mut [Plan],
    listed: &'a mut usize,
    growing: &'a mut Option<(u16, u16)>,
    had: [&'a mut u32; 2],
    salt: u32,
    tuning: &'a Tuning,
}

impl<'a> Strategist<'a> {
    pub fn open(notes: &'a mut Notes, memory: &mut &'a mut [u64], tuning: &'a Tuning) -> Self {
        let Notes { extent, capacity, listed, growing, salt, had_goal, had_neutral } = notes;
        let (fate, had) = (Fate::open(extent, memory), [had_goal, had_neutral]);
        Strategist {
            fate,
            plans: take(memory, *capacity),
            listed,
            growing,
            had,
            salt: *salt,
            tuning,
        }
    }

    /// Takes in a state, with room for `plans`.
    pub fn begin(
        (state, side, turns_left): (&State<'_>, Side, u16),
        (mut memory, plans): (&mut [u64], usize),
        rng: &mut Rng,
        tuning: &Tuning,
    ) -> Notes {
        let mut extent = Extent::new(state.planets().len() as u8, state.longest_trip());
        let mut fate = Fate::open(&mut extent, &mut memory);
        fate.load(state, side);
        // Far from the enemy, a neutral has longer to pay for itself.
        let own = (0..fate.extent.planets).filter(|&planet| fate.outlooks[planet].owner > 0);
        let gap = own.filter_map(|planet| fate.nearest(planet, -1)).map(|(_, trip)| trip).min();
        let horizon = tuning.horizon as usize + gap.unwrap_or(0) * tuning.horizon_gap as usize / 16;
        fate.extent.width = 4 + (((state.ships(side) + state.ships(!side)).min(1 << 20) as i32 * i32::from(tuning.width)) >> 8);
        fate.extent.horizon = horizon.min(turns_left.into());
        fate.settle();
        Notes { extent, capacity: plans, salt: rng.below(!0).into(), ..Notes::default() }
    }

    /// Launches for a plan's goals, and for nothing else.
    fn commit(&mut self, plan: u16) {
        let (mut line, mut length, mut at) = ([0; MOST_GOALS + 1], 0, plan);
        while at != 0 {
            (line[length], length, at) = (at, length + 1, self.plans[usize::from(at)].parent);
        }
        self.rewind(0);
        (self.fate.extent.shifts, self.fate.extent.held) = (0, 0);
        self.fate.settle();
        for &at in line[..length].iter().rev() {
            self.extend(self.plans[usize::from(at)]);
        }
    }

    fn extend(&mut self, Plan { goal, source, .. }: Plan) {
        if source == NO_SHIFT {
            return self.fate.pursue(goal, BOT);
        }
        self.fate.extent.shifts += 1;
        self.fate.extent.held |= 1 << source;
        if u16::from(source) != goal.target {
            self.fate.launch(source.into(), goal.target.into(), 0, goal.ships);
            self.fate.settle();
        }
    }

    fn attempt(&mut self, plan: Plan) {
        let before = *self.fate.extent;
        self.extend(plan);
        self.list(plan);
        self.fate.rewind(before.launched);
        *self.fate.extent = before;
        self.fate.settle();
    }

    fn stance(&self) -> Stance {
        if self.tuning.hang_back == 0 { Stance::Forward } else { Stance::HangBack }
    }

    /// Completes the plan whose goals have been launched, and lists it unless it is there already.
    fn list(&mut self, mut plan: Plan) {
        self.fate.position(BOT, self.stance(), self.tuning);
        let keys = self.fate.launches().iter().map(|launch| {
            let [ships, route]: [u32; 2] = bytemuck::cast(*launch);
            let mixed = (route.wrapping_mul(0x9e37_79b1) ^ ships).wrapping_mul(0x7feb_352d);
            mixed ^ mixed >> 15
        });
        plan.key = keys.fold(0, u32::wrapping_add);
        if *self.listed < self.plans.len()
            && self.plans[..*self.listed].iter().all(|other| other.key != plan.key)
        {
            let noise = (plan.key ^ self.salt).wrapping_mul(0x9e37_79b1) >> 30;
            plan.score = self.fate.evaluate(1, mover(1, 1), self.tuning) + noise as i32;
            self.plans[*self.listed] = plan;
            *self.listed += 1;
        }
    }
}

impl Planner for Strategist<'_> {
    const COST: u32 = 256;

    fn propose(&mut self) -> Option<u32> {
        if *self.listed == 0 {
            self.list(Plan::zeroed());
            return Some(1);
        }
        let (parent, mut next) = self.growing.or_else(|| {
            let open = self.plans[..*self.listed].iter().zip(0..);
            let open = open.filter(|(plan, _)| usize::from(plan.goals) < MOST_GOALS);
            open.max_by_key(|(plan, _)| plan.score).map(|(_, index)| (index, 0))
        })?;
        if *self.listed == self.plans.len() {
            return None;
        }
        self.commit(parent);
        let goals = self.plans[usize::from(parent)].goals + 1;
        let child = Plan { parent, goals, source: NO_SHIFT, ..Plan::zeroed() };
        let planets = self.fate.extent.planets;
        while usize::from(next) < planets {
            let (at, mut tried) = (usize::from(next), 0);
            let [sound, bold] = [Temper::Sound, Temper::Bold]
                .map(|temper| self.fate.goals(at, BOT, temper, self.tuning).map(|rated| rated.goal));
            let bold = bold.into_iter().filter(|goal| !sound.contains(goal) && self.tuning.x3 == 0);
            for goal in sound.into_iter().chain(bold).filter(|goal| goal.ships > 0) {
                self.attempt(Plan { goal, ..child });
                tried += 1;
            }
            let ships = self.fate.spare(at, 0);
            let stack: i32 = (0..planets).filter(|&p| self.fate.outlooks[p].owner > 0).map(|p| self.fate.spare(p, 0)).sum();
            if self.tuning.styles > 0 && self.fate.outlooks[at].owner > 0 && ships >= self.tuning.stack as i32 && 8 * ships >= stack && self.fate.extent.held >> at & 1 == 0 {
                self.attempt(Plan { goal: Goal { ships, target: next, turn: 0 }, source: next as u8, ..child });
                let mut left = self.tuning.styles - 1;
                for rank in 0..planets - 1 {
                    let (post, trip) = self.fate.neighbour(at, rank);
                    let outlook = self.fate.outlooks[post];
                    if left > 0 && outlook.owner > 0 && usize::from(outlook.since) <= trip {
                        self.attempt(Plan { goal: Goal { ships, target: post as u16, turn: 0 }, source: next as u8, ..child });
                        if self.tuning.e17 > 0 { self.attempt(Plan { goal: Goal { ships: ships / 2, target: post as u16, turn: 0 }, source: next as u8, ..child }); tried += 1; }
                        (left, tried) = (left - 1, tried + 1);
                    }
                }
                tried += 1;
            }
            next += 1;
            if tried > 0 {
                *self.growing = Some((parent, next));
                return Some(tried);
            }
        }
        (self.plans[usize::from(parent)].goals, *self.growing) = (u8::MAX, None);
        Some(1)
    }

    fn scores(&self) -> impl Iterator<Item = i32> {
        self.plans[..*self.listed].iter().map(|plan| plan.score)
    }

    fn play_plan(&mut self, plan: u16) {
        self.commit(plan);
        self.fate.position(
            BOT,
            self.stance(),
            self.tuning,
        );
    }

    fn reply(&mut self, ply: usize, turn: u8, choice: Choice) -> bool {
        let (mover, bit) = (mover(ply, turn), 1 << ply);
        let [had_goal, had_neutral] = &mut self.had;
        let before = self.fate.extent.launched;
        match choice {
            Choice::Best => {
                self.fate.settle();
                let is_greedy = self.fate.pursue_best(mover, Temper::Sound, self.tuning);
                **had_goal =
                    **had_goal & !bit | (bit * u32::from(self.fate.extent.launched > before));
                **had_neutral = **had_neutral & !bit | (bit * u32::from(is_greedy));
            }
            Choice::Null
                if **had_goal & bit != 0
                    && (self.tuning.e12 == 0 || ply < self.tuning.e12 as usize) =>
            {
                self.fate.settle()
            }
            Choice::Aggressive if **had_neutral & bit == 0 => return false,
            Choice::Aggressive | Choice::Forcing => {
                self.fate.settle();
                self.fate.pursue_best(mover, Temper::Aggressive, self.tuning);
                if self.fate.extent.launched == before {
                    return false;
                }
            }
            Choice::Null => return false,
        }
        self.fate.position(mover, self.stance(), self.tuning);
        true
    }

    fn evaluate(&mut self, ply: usize, turn: u8) -> i32 {
        self.fate.evaluate(1, mover(ply, turn), self.tuning)
    }

    fn mark(&self) -> usize {
        self.fate.extent.launched
    }

    fn rewind(&mut self, mark: usize) {
        self.fate.rewind(mark);
    }
}

fn mover(ply: usize, turn: u8) -> Mover {
    Mover { side: if ply.is_multiple_of(2) { 1 } else { -1 }, now: turn.into() }
}
