//! The incremental board against a plain one that flood-fills, and against published figures.

use crate::diagram::{action, drawn, player};
use plyweight::{
    Error, Game, Illegal, Level, Move, Playout, Rng, Side,
    go::{self, Action, Board9, Board13, Board19, KoRule, Point, Rules},
};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, PartialEq)]
struct Plain {
    size: u8,
    stones: BTreeMap<Point, Side>,
}

impl Plain {
    /// The connected points like `start`, and what borders them.
    fn region(&self, start: Point) -> (BTreeSet<Point>, Vec<Option<Side>>) {
        let (mut inside, mut border, mut open) = (BTreeSet::from([start]), Vec::new(), vec![start]);
        while let Some(at) = open.pop() {
            for next in self.neighbours(at) {
                if self.stones.get(&next) != self.stones.get(&start) {
                    border.push(self.stones.get(&next).copied());
                } else if inside.insert(next) {
                    open.push(next);
                }
            }
        }
        (inside, border)
    }

    fn neighbours(&self, at: Point) -> Vec<Point> {
        let (x, y) = (at.column(), at.row());
        let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        beside
            .into_iter()
            .filter(|&(x, y)| x.max(y) < self.size)
            .filter_map(|(x, y)| Point::new(x, y))
            .collect()
    }

    fn after(&self, side: Side, point: Point) -> Result<Plain, Illegal> {
        let mut next = self.clone();
        if next.stones.insert(point, side).is_some() {
            return Err(Illegal::Occupied);
        }
        for enemy in self.neighbours(point) {
            if next.stones.get(&enemy) == Some(&!side) {
                let (chain, border) = next.region(enemy);
                next.stones.retain(|stone, _| border.contains(&None) || !chain.contains(stone));
            }
        }
        if next.region(point).1.contains(&None) { Ok(next) } else { Err(Illegal::Suicide) }
    }

    fn black_lead(&self) -> i32 {
        let worth = |point| {
            let reaches = |side| i32::from(self.region(point).1.contains(&Some(side)));
            self.stones
                .get(&point)
                .map_or_else(|| reaches(Side::Black) - reaches(Side::White), |side| side.signed(1))
        };
        Point::all(self.size).map(worth).sum()
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn the_board_agrees_with_flood_fill(seed: u64, size in prop::sample::select(&[5u8, 5, 5, 6, 7, 9, 10, 14][..]), situational: bool) {
        let ko = if situational { KoRule::Situational } else { KoRule::Positional };
        let rules = Rules::new(size).unwrap().with_ko(ko);
        let (mut player, mut rng) = (player(rules, Level::POCKET, seed), Rng::new(seed));
        let mut plain = Plain { size, stones: BTreeMap::new() };
        let mut history: Vec<(Plain, Side)> = Vec::new();
        let points: Vec<Point> = Point::all(size).collect();
        for _ in 0..400 {
            let side = player.side_to_move();
            let mut legal = Vec::new();
            for &point in points.iter().filter(|_| size < 8 || rng.below(8) == 0) {
                let repeats = |next: &Plain| history.iter().any(|(old, mover)| old == next && (!situational || *mover != side));
                let expected = plain.after(side, point).and_then(|next| if repeats(&next) { Err(Illegal::Repetition) } else { Ok(next) });
                let found = match player.check(Action::Play(side, point).into()) {
                    Err(Error::Illegal(Illegal::Ko)) => Err(Error::Illegal(Illegal::Repetition)),
                    other => other,
                };
                prop_assert_eq!(found, expected.as_ref().map(drop).map_err(|&why| why.into()), "{} at\n{}", point, go::view(&player).unwrap());
                legal.extend(expected.ok().map(|next| (point, next)));
            }
            let point = points[usize::from(rng.below(points.len() as u16))];
            if rng.below(40) == 0 {
                player.play(Action::Clear(point).into()).unwrap();
                plain.stones.remove(&point);
            } else if legal.is_empty() || rng.below(30) == 0 {
                history.push((plain.clone(), side));
                player.play(Action::Pass(side).into()).unwrap();
            } else {
                let (point, next) = legal.swap_remove(rng.below(legal.len() as u16).into());
                history.push((std::mem::replace(&mut plain, next), side));
                player.play(Action::Play(side, point).into()).unwrap();
            }
            let view = go::view(&player).unwrap();
            prop_assert!(points.iter().all(|point| view.stone(*point) == plain.stones.get(point).copied()));
            let score = player.position::<Board9>().map(Board9::area_score)
                .or(player.position::<Board13>().map(Board13::area_score))
                .or(player.position::<Board19>().map(Board19::area_score));
            if rng.below(10) == 0 {
                prop_assert_eq!(i32::from(score.unwrap().halves()), 2 * plain.black_lead() - 15);
            }
        }
    }
}

/// Don Dailey's reference bot: 111.03 to 111.07 moves, and Black wins 0.4213 at komi 7.5 and
/// 0.5245 at komi 0. The margins are three standard errors. Scanning for a move gives 111.20.
#[test]
fn light_playouts_match_the_reference_bot() {
    const PLAYOUTS: u32 = 400_000;
    let (empty, mut rng) = (Board9::new(Rules::default()).unwrap(), Rng::new(1));
    let (mut moves, mut wins, mut half_points) = (0, 0, 0);
    for _ in 0..PLAYOUTS {
        let (mut board, start) = (empty, moves);
        while !board.is_over() && moves - start < 243 {
            board.play_random(&mut rng);
            moves += 1;
        }
        let lead = board.area_score().halves();
        wins += u32::from(lead > 0);
        half_points += ((lead + 15).signum() + 1) as u32;
    }
    let mean = |sum: u32| f64::from(sum) / f64::from(PLAYOUTS);
    assert!((mean(moves) - 111.05).abs() < 0.09, "{}", mean(moves));
    assert!((mean(wins) - 0.4213).abs() < 0.0024, "{}", mean(wins));
    assert!((mean(half_points) / 2.0 - 0.5245).abs() < 0.0024, "{}", mean(half_points));
}

#[test]
fn every_capacity_plays_the_same_small_board() {
    let rules = Rules::new(7).unwrap();
    let (mut small, mut large) = (Board9::new(rules).unwrap(), Board19::new(rules).unwrap());
    let (mut a, mut b) = (Rng::new(3), Rng::new(3));
    while !small.is_over() {
        small.play_random(&mut a);
        large.play_random(&mut b);
        assert!(Point::all(7).all(|point| small.stone(point) == large.stone(point)));
    }
    assert_eq!(small.area_score(), large.area_score());
    assert!(Board9::new(Rules::new(10).unwrap()).is_none());
    assert_eq!(
        [size_of::<Board9>(), size_of::<Board13>(), size_of::<Board19>()],
        [1192, 2268, 4560]
    );
}

#[test]
fn sending_two_and_returning_one_is_superko() {
    let diagram = ". X . O .
                   . X X X O
                   . . . . O
                   . . . . .
                   . . . . .";
    let repetition = Err(Illegal::Repetition.into());
    for (rule, verdict) in
        [(KoRule::Positional, repetition), (KoRule::Situational, Ok(())), (KoRule::Simple, Ok(()))]
    {
        let mut player = drawn(diagram, "7.5", Side::White, Level::POCKET, 1);
        let rules = go::view(&player).unwrap().rules().with_ko(rule);
        go::set_rules(&mut player, rules).unwrap();
        player.play(action(Side::White, "C5").into()).unwrap();
        player.play(action(Side::Black, "E5").into()).unwrap();
        assert_eq!(player.check(action(Side::White, "D5").into()), verdict, "{rule:?}");
    }
}

#[test]
fn no_sixteen_bits_can_upset_the_board() {
    let mut board = Board9::new(Rules::new(6).unwrap()).unwrap();
    let (mut rng, mut accepted) = (Rng::new(1), 0);
    for bits in (0..=u16::MAX).chain((0..200_000).map(|_| rng.below(5 << 11))) {
        if board.check(Move(bits)).is_ok() {
            board.play(Move(bits));
            assert_eq!(Move::from(Action::try_from(Move(bits)).unwrap()), Move(bits));
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}
