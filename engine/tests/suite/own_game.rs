//! A game that brings only its rules gets every search.

use crate::diagram::level;
use bytemuck::{Pod, Zeroable};
use plyweight::{Error, Game, Goal, Illegal, Move, Outcome, Player, Playout, Side, go};

/// Noughts and crosses.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Noughts([u16; 2]);

impl Game for Noughts {
    type Setup = ();

    fn start(&mut self, (): &()) {
        self.0 = [0; 2];
    }

    fn side_to_move(&self) -> Side {
        Side::BOTH[(self.0[0] | self.0[1]).count_ones() as usize % 2]
    }

    fn outcome(&self) -> Option<Outcome> {
        let lines = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        let won = |side: &Side| lines.iter().any(|line| line & !self.0[side.index()] == 0);
        let draw = (self.0[0] | self.0[1] == 0o777).then_some(Outcome::Draw);
        Side::BOTH.into_iter().find(won).map(Outcome::Win).or(draw)
    }

    fn legal_moves(&self, visit: impl FnMut(Move)) {
        (0..9)
            .filter(|square| (self.0[0] | self.0[1]) >> square & 1 == 0)
            .map(Move)
            .for_each(visit);
    }

    fn play(&mut self, mv: Move) {
        self.0[self.side_to_move().index()] |= 1 << mv.0;
    }
}

impl Playout for Noughts {
    const SLOTS: usize = 9;

    fn slot(&self, mv: Move) -> Option<u16> {
        Some(mv.0)
    }

    fn length_cap((): &()) -> u16 {
        9
    }
}

#[test]
fn searches_draw_noughts_and_crosses() {
    for settings in ["search=lookahead,depth=6", "search=tree,playouts=3000"] {
        for seed in 0..5 {
            let mut memory = vec![0; 6144];
            let mut player =
                Player::new::<Noughts>(&mut memory[..], &(), level(settings), seed).unwrap();
            while player.think(Goal::Move).is_ok() {
                let mv = player.finish().unwrap();
                player.play(mv).unwrap();
            }
            assert_eq!(player.outcome(), Some(Outcome::Draw), "{settings}: {:?}", player.record());
            assert_eq!(player.play(Move(4)), Err(Illegal::NoSuchMove.into()));
            assert!(go::view(&player).is_none());
        }
    }
}

#[test]
fn knowledge_that_it_lacks_is_an_error() {
    for settings in
        ["search=alphabeta", "search=tree,policy=heavy", "search=lookahead,oracle=rules"]
    {
        assert_eq!(Player::memory_needed::<Noughts>(&(), level(settings)), Err(Error::Unsupported));
    }
}
