//! The report on a match, as text or as JSON.

use super::{
    plan::Plan,
    stats::{Sprt, elo, interval},
    tally::{Forfeit, Tally},
};
use crate::system::console::{printable, say};
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

/// The version of the JSON reports on matches and tournaments.
pub const REPORT_FORMAT: u32 = 1;
/// The most forfeits that the text lists. The JSON has them all.
const FORFEITS_SHOWN: usize = 10;

/// The forfeits stay out of the `Value`, where each would take several times the memory.
#[derive(Serialize)]
struct JsonReport {
    #[serde(flatten)]
    totals: Value,
    forfeits: Vec<Forfeit>,
    sprt: Option<Value>,
}

pub fn print_report(
    plan: &Plan,
    mut tally: Tally,
    sprt: Option<Sprt>,
    as_json: bool,
) -> Result<()> {
    let Tally { wins, losses, draws, turns, .. } = tally;
    let (count, distinct, seconds) = (tally.games(), tally.distinct_games(), tally.seconds());
    let forfeits = tally.into_forfeits();
    let score = (wins as f64 + draws as f64 / 2.0) / count as f64;
    let [low, high] = interval(score, count);
    let per_move = [0, 1].map(|player| seconds[player] / turns[player].max(1) as f64);

    if as_json {
        let totals = json!({
            "format": REPORT_FORMAT, "a": plan.players[0], "b": plan.players[1], "seed": plan.seed,
            "games": count, "wins": wins, "losses": losses, "draws": draws,
            "distinct_games": distinct,
            "score": score, "score_interval": [low, high],
            "elo": elo(score), "elo_interval": [elo(low), elo(high)],
            "seconds": seconds, "seconds_per_move": per_move,
        });
        let sprt = sprt.map(|sprt| {
            let accepted = sprt.verdict().map(|which| sprt.elo[which]);
            json!({"elo": sprt.elo, "llr": sprt.ratio(), "accepted": accepted})
        });
        say!("{}", serde_json::to_string(&JsonReport { totals, forfeits, sprt })?);
        return Ok(());
    }
    say!("A  {}\nB  {}\n", printable(&plan.players[0], 200), printable(&plan.players[1], 200));
    say!("Games  {count}, {distinct} distinct, from seed {}", plan.seed);
    if count == 0 {
        return Ok(());
    }
    say!("A      won {wins}, lost {losses}, drew {draws}");
    say!("Score  {:.1}%  (95%: {:.1} to {:.1})", 100.0 * score, 100.0 * low, 100.0 * high);
    say!("Elo    {:+.0}  (95%: {:+.0} to {:+.0})", elo(score), elo(low), elo(high));
    let time = |player: usize| {
        let per_game = seconds[player] / count as f64;
        format!("{per_game:.2} s a game, {:.1} ms a move", 1e3 * per_move[player])
    };
    say!("Time   A {}; B {}", time(0), time(1));
    if let Some(sprt) = sprt {
        let ([low, high], ratio) = (sprt.elo, sprt.ratio());
        let verdict = sprt
            .verdict()
            .map_or("undecided".into(), |which| format!("accepts {:+} Elo", sprt.elo[which]));
        say!("SPRT   {low:+} against {high:+}: {verdict} (log-likelihood ratio {ratio:.2})");
    }
    for Forfeit { game, by, reason } in forfeits.iter().take(FORFEITS_SHOWN) {
        say!("Game {game}, lost by {by}: {}", printable(reason, 300));
    }
    if forfeits.len() > FORFEITS_SHOWN {
        say!("And {} more forfeits.", forfeits.len() - FORFEITS_SHOWN);
    }
    Ok(())
}
