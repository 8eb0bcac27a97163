//! Sends the ships that no goal needs towards the enemy.

use super::{Tuning, forecast::Forecast, goals::Mover};

impl Forecast<'_> {
    /// Moves each planet's spare ships one hop towards the front. Ships stay if they could soon
    /// take a neutral planet and still reach the front in time.
    pub fn position(&mut self, mover: Mover, tuning: &Tuning) {
        for source in 0..self.header.planets {
            let ships = self.spare(source, mover.now);
            if (mover.now > 0 || !self.header.is_placed(source))
                && self.summaries[source].owner == mover.side
                && ships > 0
                && let Some(post) = self.forward_post(source, mover, tuning)
            {
                self.launch(source, post, mover.now, i32::from(mover.side) * ships);
            }
        }
        self.settle();
    }

    /// The friendly planet that is the best next stop on the way to the nearest enemy.
    fn forward_post(&self, source: usize, mover: Mover, tuning: &Tuning) -> Option<usize> {
        let (enemy, direct) = self.nearest(source, -mover.side)?;
        let posts = self.neighbours(source).take_while(|&(_, hop)| hop < direct);
        let (post, hop, rest) = posts
            .map(|(post, hop)| (post, hop, usize::from(self.trips(enemy)[post])))
            .filter(|&(post, hop, rest)| {
                let summary = &self.summaries[post];
                summary.owner == mover.side
                    && usize::from(summary.since) <= mover.now + hop
                    && rest < direct
                    && 16 * (hop + rest) <= tuning.detour as usize * direct
            })
            .min_by_key(|&(_, hop, rest)| tuning.hop as usize * hop + 16 * rest)?;
        let hangs_back = hop < rest
            && self.neighbours(source).take_while(|&(_, trip)| trip < direct).any(
                |(other, trip)| {
                    trip < self.trips(post)[other].into() && self.is_wanted(other, trip, mover)
                },
            );
        (!hangs_back).then_some(post)
    }

    /// Whether a planet is neutral, nearer to the mover than to the enemy, and would repay its
    /// cost.
    fn is_wanted(&self, planet: usize, trip: usize, mover: Mover) -> bool {
        let (summary, turns) =
            (&self.summaries[planet], self.header.horizon.saturating_sub(mover.now + trip));
        summary.owner == 0
            && summary.growth * turns as i32 > 2 * self.timeline(planet).1[self.header.turns - 1]
            && self.nearest(planet, -mover.side).is_none_or(|(_, far)| far > trip)
    }
}
