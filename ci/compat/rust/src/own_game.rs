//! Games that an outside crate defines.

use bytemuck::{Pod, Zeroable};
use plyweight::{
    Game, Goal, Illegal, Level, Move, Oracle, Outcome, Player, Playout, Policy, Rng, Search, Side,
    conformance,
};

/// Each side in turn takes one to three stones from a pile, and whoever takes the last one wins.
/// It implements only the required methods.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Pile {
    stones: u16,
    turns: u16,
}

impl Game for Pile {
    type Setup = u16;

    fn start(&mut self, &stones: &u16) {
        *self = Pile { stones, turns: 0 };
    }

    fn side_to_move(&self) -> Side {
        Side::BOTH[usize::from(self.turns % 2)]
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then_some(Outcome::Win(!self.side_to_move()))
    }

    fn legal_moves(&self, visit: impl FnMut(Move)) {
        (1..=self.stones.min(3)).map(Move).for_each(visit);
    }

    fn play(&mut self, Move(taken): Move) {
        *self = Pile { stones: self.stones - taken, turns: self.turns + 1 };
    }
}

impl Playout for Pile {
    const SLOTS: usize = 32;

    fn slot(&self, Move(taken): Move) -> Option<u16> {
        Some(self.stones - taken)
    }

    fn length_cap(&stones: &u16) -> u16 {
        stones
    }
}

/// Any game again, with every optional method written out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Wrapped<G>(G);

impl<G: Game> Game for Wrapped<G> {
    type Setup = G::Setup;

    fn start(&mut self, setup: &G::Setup) {
        self.0.start(setup);
    }

    fn side_to_move(&self) -> Side {
        self.0.side_to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn legal_moves(&self, visit: impl FnMut(Move)) {
        self.0.legal_moves(visit);
    }

    fn play(&mut self, mv: Move) {
        self.0.play(mv);
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        self.0.check(mv)
    }

    fn recall(&mut self, earlier: &Self, then: Move) {
        self.0.recall(&earlier.0, then);
    }
}

impl<G: Playout> Playout for Wrapped<G> {
    const SLOTS: usize = G::SLOTS;

    fn slot(&self, mv: Move) -> Option<u16> {
        self.0.slot(mv)
    }

    fn length_cap(setup: &G::Setup) -> u16 {
        G::length_cap(setup)
    }

    fn adjudicate(&self) -> Outcome {
        self.0.adjudicate()
    }

    fn candidates(&self, visit: impl FnMut(Move)) {
        self.0.candidates(visit);
    }

    fn candidate_at(&self, slot: u16) -> Option<Move> {
        self.0.candidate_at(slot)
    }

    fn play_random(&mut self, rng: &mut Rng) -> Option<u16> {
        self.0.play_random(rng)
    }

    fn moves_left(&self) -> u16 {
        self.0.moves_left()
    }
}

fn conforms_and_finishes_with_every_playout_search<G: Playout>(setup: &G::Setup) {
    let mut memory = [0u64; 12 * 1024 / 8];
    let checked: Result<(), conformance::Breach> = conformance::check::<G>(setup, &mut memory, 20);
    checked.unwrap();
    for search in [Search::Auto, Search::Amaf, Search::Lookahead, Search::Tree] {
        let mut level = Level::MICRO;
        if search != Search::Auto {
            (level.search, level.oracle, level.policy) = (search, Oracle::None, Policy::Light);
        }
        let needed: u32 = Player::memory_needed::<G>(setup, level).unwrap();
        assert!(needed <= level.memory);
        let mut player = Player::new::<G>(&mut memory[..], setup, level, 1).unwrap();
        assert_eq!(player.play(Move(4)), Err(Illegal::NoSuchMove.into()));
        while player.think(Goal::Move).is_ok() {
            let best = player.finish().unwrap();
            player.play(best).unwrap();
        }
        assert_eq!(player.record().iter().map(|mv| mv.0).sum::<u16>(), 10);
        let last_mover = Side::BOTH[(player.record().len() - 1) % 2];
        assert_eq!(player.position::<G>().unwrap().outcome(), Some(Outcome::Win(last_mover)));
    }
}

#[test]
fn a_game_with_only_the_required_methods_is_played() {
    conforms_and_finishes_with_every_playout_search::<Pile>(&10);
}

#[test]
fn a_game_with_every_optional_method_is_played() {
    conforms_and_finishes_with_every_playout_search::<Wrapped<Pile>>(&10);
}
