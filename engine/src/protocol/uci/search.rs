//! `go`, and the search that it starts.

use super::{Host, Sink, report_error, say};
use crate::{
    base::text::signed_decimal,
    game::{Goal, Side},
    games::atomic::move_text,
    player::{
        Player,
        clock::{Overtime, TimeControl},
    },
    search::{Deepening, Level, Progress, SearchScore},
};
use core::fmt::Write;

/// Units of work in one poll. It is small, so that input is read before it piles up.
const SLICE: u32 = 100;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Limits {
    depth: Option<u8>,
    nodes: Option<u32>,
    time: Option<u32>,
}

impl Limits {
    pub fn of(level: &Level) -> Limits {
        Limits { depth: level.depth, nodes: level.nodes, time: level.time }
    }

    pub fn apply(self, player: &mut Player<'_>) {
        player.set_limits(self.depth, self.nodes, self.time);
    }
}

pub struct Search {
    since: u32,
    /// Whether the move is held back until `stop` or `ponderhit`.
    is_endless: bool,
    is_done: bool,
    /// The depth that the last `info` line gave.
    reported: u8,
}

impl Search {
    pub fn start(
        text: &str,
        usual: Limits,
        player: &mut Player<'_>,
        host: &mut dyn Host,
    ) -> Search {
        let (mut limits, mut is_endless, mut stones) = (Limits::default(), false, 0);
        let (mut times, mut gains) = ([None; 2], [0; 2]);
        let mut words = text.split(' ').filter(|word| !word.is_empty()).peekable();
        let mut is_understood = true;
        while let Some(word) = words.next() {
            if matches!(word, "infinite" | "ponder") {
                is_endless = true;
                continue;
            }
            // A negative number counts as 0, and an overflow as the largest number.
            let count = |text: &str| match signed_decimal(text, 0) {
                Some((negative, count)) => Some(if negative { 0 } else { count }),
                None => text.bytes().all(|byte| byte.is_ascii_digit()).then_some(u32::MAX),
            };
            let plies = |plies: u32| Some(plies.clamp(1, Deepening::MAX_DEPTH.into()) as u8);
            match (word, words.next_if(|next| count(next).is_some()).and_then(count)) {
                ("depth", Some(depth)) => limits.depth = plies(depth),
                ("mate", Some(moves)) => limits.depth = plies(moves.saturating_mul(2)),
                ("nodes", Some(nodes)) => limits.nodes = Some(nodes),
                ("movetime", Some(time)) => limits.time = Some(time),
                ("movestogo", Some(moves)) => stones = moves.min(1000) as u16,
                ("btime" | "wtime", time @ Some(_)) => times[usize::from(word == "wtime")] = time,
                ("binc" | "winc", Some(gain)) => gains[usize::from(word == "winc")] = gain,
                _ => is_understood = false,
            }
        }
        if !is_understood {
            report_error(host, &"part of `go` is not understood, and is left out");
        }
        let mover = player.side_to_move().index();
        player.clocks_mut().set_time_control(times[mover].map(|main| {
            let overtime = if stones > 0 {
                Overtime::Canadian { period: main, stones }
            } else {
                Overtime::Increment(gains[mover])
            };
            TimeControl { main, overtime }
        }));
        for side in Side::BOTH {
            if let Some((clock, left)) = player.clocks_mut().get_mut(side).zip(times[side.index()])
            {
                clock.set(left, stones);
            }
        }
        Limits {
            depth: limits.depth.or(usual.depth),
            nodes: limits.nodes.or(usual.nodes),
            time: limits.time.or(usual.time),
        }
        .apply(player);
        let goal = match limits {
            _ if is_endless => Goal::Watch,
            // A request for a depth wants a real search, so it bypasses the book.
            Limits { depth: Some(_), .. } if times[mover].is_none() => Goal::Analysis,
            _ => Goal::Move,
        };
        Search {
            since: host.milliseconds(),
            is_endless,
            is_done: player.think(goal).is_err(),
            reported: 0,
        }
    }

    pub fn is_endless(&self) -> bool {
        self.is_endless
    }

    /// Whether the search has ended.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Handles `ponderhit`: the opponent made the expected move, and the clock runs from now.
    pub fn hit(&mut self, player: &mut Player<'_>, host: &mut dyn Host) {
        if self.is_endless {
            *self = Search {
                since: host.milliseconds(),
                is_endless: false,
                is_done: player.think(Goal::Move).is_err(),
                reported: 0,
            };
        }
    }

    /// Searches for one slice, and returns whether it is time to send `bestmove`.
    #[inline(never)]
    pub fn work(&mut self, player: &mut Player<'_>, host: &mut dyn Host) -> bool {
        self.is_done = self.is_done || player.step(SLICE) == Progress::Done;
        player.elapsed(host.milliseconds().wrapping_sub(self.since));
        if player.analysis().stats().depth > self.reported {
            self.reported = player.analysis().stats().depth;
            self.report(player, host);
        }
        self.is_done && !self.is_endless
    }

    pub fn conclude(self, player: &mut Player<'_>, host: &mut dyn Host) {
        while player.analysis().stats().depth == 0
            && player.analysis().stats().simulations == 0
            && player.step(SLICE) == Progress::Thinking
        {}
        player.stop();
        self.report(player, host);
        match player.best().filter(|_| player.outcome().is_none()) {
            Some(best) => say(host, format_args!("bestmove {}", move_text(best))),
            None => host.write("bestmove 0000\n"),
        }
    }

    fn report(&self, player: &Player<'_>, host: &mut dyn Host) {
        let (Some(best), Some(score), stats) =
            (player.best(), player.analysis().score(), player.analysis().stats())
        else {
            return;
        };
        let (kind, score) = match score {
            SearchScore::Lead(lead) => ("cp", lead),
            SearchScore::Ends(plies) => ("mate", i32::from(plies + plies.signum()) / 2),
        };
        let (time, depth, nodes) =
            (host.milliseconds().wrapping_sub(self.since), u32::from(stats.depth), stats.nodes);
        let rate = (nodes / time.max(1)).saturating_mul(1000)
            + nodes % time.max(1) % 4_000_000 * 1000 / time.max(1);
        write!(
            Sink(host),
            "info depth {depth} score {kind} {score} nodes {nodes} nps {rate} time {time} pv"
        )
        .ok();
        player
            .analysis()
            .principal_variation(best, |mv| _ = write!(Sink(host), " {}", move_text(mv)));
        host.write("\n");
    }
}
