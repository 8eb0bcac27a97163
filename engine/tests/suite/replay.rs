//! The cache that spares `play` and `undo` a replay must never change what they do.

use crate::diagram::level;
use bytemuck::{Pod, Zeroable};
use plyweight::{
    Game, Goal, Illegal, Level, Move, Outcome, Player, Playout, Progress, Rng, Side, atomic,
    go::{self, Action, KoRule, Point},
    loa,
};
use std::cell::Cell;

/// The position as the documentation of `Game::recall` defines it.
fn plainly<G: Playout>(setup: &G::Setup, record: &[Move]) -> G {
    let mut position = G::zeroed();
    position.start(setup);
    let mut earlier = position;
    record.iter().for_each(|&mv| position.play(mv));
    for &mv in record {
        position.recall(&earlier, mv);
        earlier.play(mv);
    }
    position
}

/// Plays, undoes and thinks at random, and compares the verdict on each of `moves` with the plain
/// position's. Returns how often a repetition decided something.
fn wander<G: Playout>(setup: &G::Setup, settings: &str, moves: impl Fn(&G) -> Vec<Move>) -> usize {
    let (mut rng, mut memory, mut repetitions) = (Rng::new(3), vec![0x5a5a_1234_5a5a; 6144], 0);
    let mut player = Player::new::<G>(&mut memory[..], setup, level(settings), 1).unwrap();
    for _ in 0..2500 {
        let plain = plainly::<G>(setup, player.record());
        let mut legal = moves(&plain);
        for &mv in &legal {
            assert_eq!(player.position::<G>().unwrap().check(mv), plain.check(mv), "{settings}");
            repetitions += usize::from(plain.check(mv) == Err(Illegal::Repetition));
        }
        assert_eq!(player.outcome(), plain.outcome());
        repetitions += usize::from(plain.outcome() == Some(Outcome::Draw));
        legal.retain(|&mv| player.check(mv).is_ok());
        match rng.below(100) {
            _ if player.record().len() > 230 => player.new_game(),
            0 => (0..rng.below(60)).for_each(|_| _ = player.undo()),
            1..4 if player.think(Goal::Move).is_ok() => _ = player.finish(),
            4 => player.lend().fill(!0),
            dice if dice < 15 || legal.is_empty() => _ = player.undo(),
            _ => player.play(legal[usize::from(rng.below(legal.len() as u16))]).unwrap(),
        }
    }
    repetitions
}

#[test]
fn superko_is_the_same_with_and_without_the_cache() {
    let moves = |board: &go::Board9| {
        let side = board.side_to_move();
        let mut actions = Vec::from_iter(Point::all(5).map(|point| Action::Play(side, point)));
        let corner = Point::new(0, 0).unwrap();
        actions.extend([Action::Pass(side), Action::Clear(corner), Action::Play(!side, corner)]);
        actions.into_iter().map(Move::from).collect()
    };
    for (ko, settings) in [
        (KoRule::Positional, "search=tree,playouts=9"),
        (KoRule::Situational, "search=lookahead,playouts=3,depth=2,memory=12KiB"),
        (KoRule::Positional, "search=amaf,playouts=3,memory=4608"),
    ] {
        let rules = go::Rules::new(5).unwrap().with_ko(ko);
        assert!(wander(&rules, settings, moves) > 20, "{settings}");
    }
}

/// The first few legal moves, which lead back to earlier positions often.
fn few_moves<G: Game>(position: &G) -> Vec<Move> {
    let mut moves = Vec::new();
    position.legal_moves(|mv| moves.push(mv));
    moves.truncate(3);
    moves
}

#[test]
fn draws_by_repetition_are_the_same_with_and_without_the_cache() {
    let (settings, rooks) = ("search=amaf,playouts=1", "r3k3/8/8/8/8/8/8/R3K3 w - - 0 1");
    assert!(wander::<loa::Position>(&loa::Rules::STANDARD, settings, few_moves) > 5);
    assert!(wander::<atomic::Position>(&rooks.parse().unwrap(), settings, few_moves) > 5);
}

thread_local!(static MOVES_MADE: Cell<usize> = const { Cell::new(0) });

/// A game that never ends or repeats, and counts the moves that are made in it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Counter(u32);

impl Game for Counter {
    type Setup = ();

    fn start(&mut self, (): &()) {
        self.0 = 0;
    }

    fn side_to_move(&self) -> Side {
        Side::BOTH[self.0 as usize % 2]
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        visit(Move(0));
    }

    fn play(&mut self, _: Move) {
        MOVES_MADE.set(MOVES_MADE.get() + 1);
        self.0 += 1;
    }

    fn repetition_key(&self) -> u32 {
        self.0
    }
}

impl Playout for Counter {
    const SLOTS: usize = 1;

    fn slot(&self, _: Move) -> Option<u16> {
        Some(0)
    }

    fn length_cap((): &()) -> u16 {
        1
    }
}

#[test]
fn a_long_game_is_loaded_and_undone_in_linear_work() {
    let mut memory = vec![0; 1 << 17];
    let mut player = Player::new::<Counter>(&mut memory[..], &(), Level::MAX, 1).unwrap();
    (0..4000).for_each(|_| player.play(Move(0)).unwrap());
    assert_eq!(MOVES_MADE.take(), 4000);
    for length in (0..4000).rev() {
        player.undo().unwrap();
        assert_eq!(player.position::<Counter>().unwrap().0, length);
    }
    assert!(MOVES_MADE.take() < 16 * 4000);
}

#[test]
fn gathering_the_repetition_keys_is_charged_to_the_step_budget() {
    let steps = |length: usize| {
        let (mut memory, mut steps) = (vec![0; 6144], 0);
        let setup = plyweight::Setup::new(plyweight::GameName::Atomic);
        let mut player = Player::start(&mut memory[..], setup, Level::POCKET, 1).unwrap();
        atomic::new_game(&mut player, &atomic::Position::START.playing_on()).unwrap();
        for text in ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().take(length) {
            player.play(player.board().parse_move(text).unwrap()).unwrap();
        }
        player.think(Goal::Analysis).unwrap();
        while player.analysis().stats().nodes == 0 && player.step(1) == Progress::Thinking {
            steps += 1;
        }
        steps
    };
    assert_eq!(steps(500) - steps(100), 400);
}
