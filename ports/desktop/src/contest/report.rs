//! What a match's games add up to.

use super::{
    Plan, Played, Sprt,
    stats::{elo, interval},
};
use crate::console::{plain, say};
use serde_json::json;
use std::collections::{BTreeMap, HashSet};

/// Forfeits listed in the text. The JSON has them all.
const FORFEITS_SHOWN: usize = 10;

pub struct Report<'a> {
    pub plan: &'a Plan,
    /// By number, from 1.
    pub games: &'a BTreeMap<u32, Played>,
    pub sprt: Option<Sprt>,
}

impl Report<'_> {
    /// A's wins, losses and draws.
    pub fn tally(games: &BTreeMap<u32, Played>) -> [usize; 3] {
        [1.0, 0.0, 0.5].map(|score| games.values().filter(|game| game.a_score == score).count())
    }

    pub fn print(&self, as_json: bool) {
        let ([wins, losses, draws], count) = (Report::tally(self.games), self.games.len());
        let score = (wins as f64 + draws as f64 / 2.0) / count as f64;
        let [low, high] = interval(score, count);
        let distinct = self.games.values().map(|game| &game.moves).collect::<HashSet<_>>().len();
        let total = |of: &dyn Fn(&Played) -> f64| self.games.values().map(of).sum::<f64>();
        let seconds = [0, 1].map(|who| total(&|game| game.seconds[who]));
        let a_move =
            [0, 1].map(|who| seconds[who] / total(&|game| game.turns[who].into()).max(1.0));
        let forfeits: Vec<_> = self.games.iter().filter(|(_, game)| game.is_forfeit()).collect();
        let loser = |game: &Played| ["A", "both", "B"][(2.0 * game.a_score) as usize];

        if as_json {
            let forfeits = forfeits
                .iter()
                .map(|(n, game)| json!({"game": n, "by": loser(game), "reason": game.reason}));
            let sprt = self.sprt.map(|sprt| {
                let accepted = sprt.verdict().map(|which| sprt.elo[which]);
                json!({"elo": sprt.elo, "llr": sprt.ratio(), "accepted": accepted})
            });
            let report = json!({
                "format": self.plan.format, "a": self.plan.players[0], "b": self.plan.players[1], "seed": self.plan.seed,
                "games": count, "wins": wins, "losses": losses, "draws": draws, "distinct_games": distinct,
                "score": score, "score_interval": [low, high],
                "elo": elo(score), "elo_interval": [elo(low), elo(high)],
                "seconds": seconds, "seconds_per_move": a_move,
                "forfeits": forfeits.collect::<Vec<_>>(), "sprt": sprt,
            });
            return say!("{report}");
        }
        say!(
            "A  {}\nB  {}\n",
            plain(&self.plan.players[0], 200),
            plain(&self.plan.players[1], 200)
        );
        say!("Games  {count}, {distinct} distinct, from seed {}", self.plan.seed);
        if count == 0 {
            return;
        }
        say!("A      won {wins}, lost {losses}, drew {draws}");
        say!("Score  {:.1}%  (95%: {:.1} to {:.1})", 100.0 * score, 100.0 * low, 100.0 * high);
        say!("Elo    {:+.0}  (95%: {:+.0} to {:+.0})", elo(score), elo(low), elo(high));
        let time = |who: usize| {
            format!(
                "{:.2} s a game, {:.1} ms a move",
                seconds[who] / count as f64,
                1e3 * a_move[who]
            )
        };
        say!("Time   A {}; B {}", time(0), time(1));
        if let Some(sprt) = self.sprt {
            let verdict = sprt
                .verdict()
                .map_or("undecided".into(), |which| format!("accepts {:+} Elo", sprt.elo[which]));
            say!(
                "SPRT   {:+} against {:+}: {verdict} (log-likelihood ratio {:.2})",
                sprt.elo[0],
                sprt.elo[1],
                sprt.ratio()
            );
        }
        for (number, game) in forfeits.iter().take(FORFEITS_SHOWN) {
            say!("Game {number}, lost by {}: {}", loser(game), plain(&game.reason, 300));
        }
        if forfeits.len() > FORFEITS_SHOWN {
            say!("And {} more forfeits.", forfeits.len() - FORFEITS_SHOWN);
        }
    }
}
