//! An agent that runs this engine in the referee's own process.

use crate::{
    games::{
        adapter::GameAdapter,
        agent::{Agent, Fault, Turn, forfeit},
    },
    system::settings::{Settings, think},
};
use plyweight::{
    Goal, Move, Player, Side,
    clock::TimeControl,
    go::{self, Point},
    gtp::Options,
};

/// The default lag in milliseconds. It is small because only the scheduler can delay a move.
const LAG: u32 = 4;

pub struct BuiltInAgent<'a> {
    adapter: &'a dyn GameAdapter,
    player: Player<'static>,
    options: Options,
}

impl<'a> BuiltInAgent<'a> {
    pub fn new(
        adapter: &'a dyn GameAdapter,
        settings: &Settings,
        seed: u64,
        control: Option<TimeControl>,
    ) -> anyhow::Result<Self> {
        let mut player = adapter.player(settings, seed ^ settings.seed.unwrap_or(0))?;
        player.clocks_mut().set_time_control(control);
        player.clocks_mut().set_lag(settings.options.lag.unwrap_or(LAG));
        Ok(BuiltInAgent { adapter, player, options: settings.options })
    }
}

impl Agent for BuiltInAgent<'_> {
    fn tell(&mut self, _: Side, mv: Move) -> Result<(), Fault> {
        self.player.play(mv).map_err(forfeit)
    }

    fn prepare(&mut self, turn: &Turn<'_>) -> Result<(), Fault> {
        for (side, clock) in Side::BOTH.into_iter().zip(turn.clocks.into_iter().flatten()) {
            if let Some(own) = self.player.clocks_mut().get_mut(side) {
                *own = clock;
            }
        }
        self.adapter.reopen(&mut self.player).map_err(forfeit)
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Move, Fault> {
        let goal = if turn.cleanup { Goal::Cleanup } else { self.options.goal() };
        let mv =
            think(&mut self.player, goal).map_err(forfeit)?.ok_or_else(|| forfeit("no move"))?;
        if self.options.resign && self.player.analysis().should_resign() {
            return Err(Fault::Resigned);
        }
        self.player.play(mv).map(|()| mv).map_err(forfeit)
    }

    fn dead_stones(&mut self) -> Result<Option<String>, Fault> {
        think(&mut self.player, Goal::Score).map_err(forfeit)?;
        Ok(go::view(&self.player).map(|view| {
            let dead = Point::all(view.rules().size()).filter(|&point| view.is_dead(point));
            dead.map(|point| format!("{point} ")).collect()
        }))
    }
}
