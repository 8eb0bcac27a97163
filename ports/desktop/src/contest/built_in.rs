//! A seat for this engine.

use super::seat::{Fault, Seat, Turn, forfeit};
use crate::{
    settings::{Settings, think},
    table::Table,
};
use plyweight::{Goal, Move, Player, Side, clock::TimeControl, go::Point, gtp::Conduct};

/// Milliseconds of lag, unless the settings say: there is no pipe, only the scheduler.
const LAG: u32 = 4;

pub struct BuiltIn<'a> {
    table: &'a dyn Table,
    player: Player<'static>,
    conduct: Conduct,
}

impl<'a> BuiltIn<'a> {
    pub fn new(
        table: &'a dyn Table,
        settings: &Settings,
        seed: u64,
        control: Option<TimeControl>,
    ) -> anyhow::Result<Self> {
        let mut player = table.player(settings, seed ^ settings.seed.unwrap_or(0))?;
        player.set_time_control(control);
        player.set_lag(settings.conduct.lag.unwrap_or(LAG));
        Ok(BuiltIn { table, player, conduct: settings.conduct })
    }
}

impl Seat for BuiltIn<'_> {
    fn tell(&mut self, _: Side, mv: Move) -> Result<(), Fault> {
        self.player.play(mv).map_err(forfeit)
    }

    fn prepare(&mut self, turn: &Turn<'_>) -> Result<(), Fault> {
        for (side, clock) in Side::BOTH.into_iter().zip(turn.clocks.into_iter().flatten()) {
            if let Some(own) = self.player.clock_mut(side) {
                *own = clock;
            }
        }
        self.table.reopen(&mut self.player).map_err(forfeit)
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Move, Fault> {
        let goal = if turn.cleanup { Goal::Cleanup } else { self.conduct.goal() };
        let mv =
            think(&mut self.player, goal).map_err(forfeit)?.ok_or_else(|| forfeit("no move"))?;
        if self.conduct.resign && self.player.is_hopeless() {
            return Err(Fault::Resigned);
        }
        self.player.play(mv).map(|()| mv).map_err(forfeit)
    }

    fn dead_stones(&mut self) -> Result<Option<String>, Fault> {
        think(&mut self.player, Goal::Score).map_err(forfeit)?;
        Ok(self.player.go_view().map(|view| {
            let dead = Point::all(view.rules().size()).filter(|&point| view.is_dead(point));
            dead.map(|point| format!("{point} ")).collect()
        }))
    }
}
