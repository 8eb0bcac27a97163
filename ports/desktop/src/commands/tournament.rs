//! `plyweight tournament`, by the rules of the Othello tournament in Indiana University's course
//! B551 of autumn 2008.

use crate::{
    matches::{
        entrant::{Entrant, PLAYER_HELP},
        options::Options,
        pairing::Pairing,
        progress::progress_bar,
        referee::{self, planet_wars::TURN_TIME},
        report::REPORT_FORMAT,
        setup::MatchSetup,
        store::Store,
    },
    system::{
        console::{printable, say},
        seeds::derive_seed,
        time::{describe_time, parse_time},
    },
};
use anyhow::{Result, ensure};
use plyweight::{
    Rng, Side,
    clock::{Overtime, TimeControl},
};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use std::cmp::Reverse;

#[derive(clap::Args)]
#[command(after_help = PLAYER_HELP)]
pub struct Args {
    /// From 2 to 64 players
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
    /// Each side's time for a game. A tied match is replayed at half the time [default: 64s].
    /// In Planet Wars, its time for each turn [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    clock: Option<u32>,
    /// The shortest clock for a replay. If the match is still tied, the player who used less time
    /// wins
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = parse_time)]
    floor: u32,
    #[command(flatten)]
    options: Options,
}

/// A finished match. Players are numbered from 1. Each pair of values is in the order of `players`.
#[derive(Serialize)]
struct Match {
    players: [usize; 2],
    winner: usize,
    /// Each player's points, summed over the match's games.
    points: [f64; 2],
    /// Each side's time in milliseconds, for each pair of games.
    clocks: Vec<u32>,
    /// Whether the match was still tied at the shortest clock, and so was decided by time used.
    by_time_used: bool,
    forfeits: Vec<String>,
}

impl Match {
    fn points_of(&self, player: usize) -> Option<[f64; 2]> {
        let place = self.players.iter().position(|&other| other == player)?;
        Some([self.points[place], self.points[1 - place]])
    }
}

struct Tournament<'a> {
    args: &'a Args,
    setup: &'a MatchSetup,
    entrants: &'a [Entrant],
    store: &'a Store,
    /// Each side's time in milliseconds, for a match's first pair of games.
    clock: u32,
}

const STAGES: [&str; 3] = ["league", "semifinal", "final"];

impl Tournament<'_> {
    /// Starts each outside program once. Otherwise the other players' games would claim the folder
    /// for a mistyped command, and the folder would then refuse the corrected one.
    fn try_out_programs(&self) -> Result<()> {
        let programs = self.entrants.par_iter().filter(|entrant| entrant.is_outside_program());
        programs.try_for_each(|entrant| {
            referee::try_out(&Pairing {
                setup: self.setup,
                entrants: [entrant; 2],
                a_side: Side::Black,
                seed: self.store.plan.seed,
                round: self.store.plan.seed,
                control: Some(TimeControl { main: self.clock, overtime: Overtime::None }),
                timeout: self.args.options.timeout,
            })
        })
    }

    fn play(&self, stage: usize, players: [usize; 2]) -> Result<Match> {
        let [a, b] = players;
        let seed = derive_seed(self.store.plan.seed, (stage << 16 | a << 8 | b) as u64);
        let (mut points, mut seconds, mut clocks, mut forfeits) =
            ([0.0; 2], [0.0; 2], Vec::new(), Vec::new());
        let mut main = self.clock;
        while points[0] == points[1] && (clocks.is_empty() || main >= self.args.floor) {
            clocks.push(main);
            for a_side in Side::BOTH {
                let pairing = Pairing {
                    setup: self.setup,
                    entrants: players.map(|player| &self.entrants[player - 1]),
                    a_side,
                    seed: derive_seed(seed, main.into()),
                    round: derive_seed(seed, main.into()) >> 24,
                    control: Some(TimeControl { main, overtime: Overtime::None }),
                    timeout: self.args.options.timeout,
                };
                let name = format!("game-{}-{a}-{b}-{main}ms-{a_side}", STAGES[stage]);
                let game = self.store.load_or_play(&name, &pairing)?;
                points = [points[0] + game.a_score, points[1] + 1.0 - game.a_score];
                seconds = [0, 1].map(|place| seconds[place] + game.seconds[place]);
                forfeits.extend(game.is_forfeit().then(|| format!("{name}: {}", game.reason)));
            }
            main /= 2;
        }
        let standing =
            |place: usize| (points[place], -seconds[place], derive_seed(seed, place as u64));
        let winner = players[usize::from(standing(1) > standing(0))];
        let by_time_used = points[0] == points[1];
        Ok(Match { players, winner, points, clocks, by_time_used, forfeits })
    }

    fn round(&self, stage: usize, pairings: Vec<[usize; 2]>) -> Result<Vec<Match>> {
        let bar = progress_bar(pairings.len(), self.entrants)?.with_message(STAGES[stage]);
        let matches = pairings
            .into_par_iter()
            .with_max_len(1)
            .map(|pair| self.play(stage, pair).inspect(|_| bar.inc(1)));
        matches.collect::<Result<_>>().inspect(|_| bar.finish_and_clear())
    }
}

fn victories(league: &[Match], player: usize) -> usize {
    league.iter().filter(|played| played.winner == player).count()
}

/// Ranks the players by matches won. Ties are broken by matches won among the tied players, then by
/// games won minus games lost, then at random.
fn ranking(league: &[Match], count: usize, seed: u64) -> Vec<usize> {
    let mut players: Vec<usize> = (1..=count).collect();
    players.sort_by_cached_key(|&player| {
        let won = victories(league, player);
        let tied = |played: &&Match| {
            played.winner == player && played.players.iter().all(|&p| victories(league, p) == won)
        };
        let margin: f64 =
            league.iter().filter_map(|played| played.points_of(player)).map(|[a, b]| a - b).sum();
        let lot = derive_seed(seed, player as u64);
        Reverse((won, league.iter().filter(tied).count(), margin as i64, lot))
    });
    players
}

pub fn run(args: &Args) -> Result<()> {
    ensure!((2..=64).contains(&args.players.len()), "a tournament takes from 2 to 64 players");
    let (options, setup) = (&args.options, &args.options.setup()?);
    let usual = if options.choice.is_planet_wars()? { TURN_TIME } else { 64_000 };
    let main = args.clock.unwrap_or(usual);
    let entrants =
        args.players.iter().map(|text| Entrant::parse(text, setup)).collect::<Result<Vec<_>>>()?;
    let clock = format!("{} down to {}", describe_time(main), describe_time(args.floor));
    let store = options.start("tournament", setup, &entrants, Some(&clock))?;
    let event = Tournament { args, setup, entrants: &entrants, store: &store, clock: main };
    if !store.is_claimed() {
        event.try_out_programs()?;
    }
    let count = entrants.len();

    let league =
        event.round(0, (1..=count).flat_map(|a| (a + 1..=count).map(move |b| [a, b])).collect())?;
    let order = ranking(&league, count, store.plan.seed);
    // The leader's opponent is drawn at random. With fewer than four players, the leaders go
    // straight to the final.
    let mut best = order[..count.min(4)].to_vec();
    if count >= 4 {
        best.swap(1, 1 + usize::from(Rng::new(store.plan.seed).below(3)));
    }
    let (byes, drawn) = best.split_at(4 - best.len());
    let semifinals = event.round(1, drawn.as_chunks().0.to_vec())?;
    let finalists: Vec<usize> =
        byes.iter().copied().chain(semifinals.iter().map(|played| played.winner)).collect();
    let last = event.play(2, [finalists[0], finalists[1]])?;

    let name = |player: usize| printable(&args.players[player - 1], 60);
    if options.json {
        let standings = order.iter().map(|&p| json!({"player": p, "name": args.players[p - 1], "victories": victories(&league, p)}));
        let report = json!({
            "format": REPORT_FORMAT, "seed": store.plan.seed, "players": args.players,
            "standings": standings.collect::<Vec<_>>(), "league": league, "semifinals": semifinals, "final": last,
            "winner": args.players[last.winner - 1],
        });
        say!("{report}");
        return Ok(());
    }
    print_cross_table(&league, &order, &name);
    say!("\nKnockout");
    for (stage, played) in
        semifinals.iter().map(|played| ("Semifinal", played)).chain([("Final", &last)])
    {
        let loser = played.players[0] + played.players[1] - played.winner;
        let [won, lost] = played.points_of(played.winner).unwrap_or_default();
        let clocks: Vec<String> = played.clocks.iter().map(|&time| describe_time(time)).collect();
        let how = if played.by_time_used { ", on time used" } else { "" };
        let [winner, loser] = [played.winner, loser].map(|p| format!("#{p} {}", name(p)));
        say!("  {stage:<9}  {winner} beat {loser}, {won}-{lost} at {}{how}", clocks.join(", "));
    }
    say!("\nWinner: #{} {}", last.winner, name(last.winner));
    for forfeit in
        league.iter().chain(&semifinals).chain([&last]).flat_map(|played| &played.forfeits)
    {
        say!("{}", printable(forfeit, 300));
    }
    Ok(())
}

fn print_cross_table(league: &[Match], order: &[usize], name: &dyn Fn(usize) -> String) {
    let width = order.iter().map(|&player| name(player).chars().count()).max().unwrap_or(0);
    let heads: String =
        order.iter().map(|player| format!("{:>10}", format!("#{player}"))).collect();
    say!("All play all: W or L for the match, then its games won and lost\n");
    say!("     {:width$}{heads}  Won", "");
    for &player in order {
        let cell = |&other: &usize| {
            let played = league.iter().find(|m| {
                other != player && m.players.contains(&player) && m.players.contains(&other)
            });
            let text = played.and_then(|played| {
                let ([won, lost], mark) =
                    (played.points_of(player)?, if played.winner == player { 'W' } else { 'L' });
                Some(format!("{mark} {won}-{lost}"))
            });
            format!("{:>10}", text.unwrap_or("·".into()))
        };
        let cells: String = order.iter().map(cell).collect();
        say!("#{player:<3} {:width$}{cells}  {:3}", name(player), victories(league, player));
    }
}
