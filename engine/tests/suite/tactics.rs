//! Drawn positions, with Black to play. `*` marks the move to find, and `!` one to avoid.

use crate::diagram::{action, choice, drawn, level, marked};
use plyweight::{Goal, Illegal, Side};

const READERS: [&str; 3] =
    ["micro", "pocket", "search=tree,policy=heavy,oracle=rules,playouts=3000"];

fn solves(diagram: &str, komi: &str, levels: &[&str]) {
    let (good, bad) = (marked(diagram, "*"), marked(diagram, "!"));
    for (settings, seed) in
        levels.iter().flat_map(|settings| (0..4).map(move |seed| (settings, seed)))
    {
        let found =
            choice(&mut drawn(diagram, komi, Side::Black, level(settings), seed), Goal::Move);
        let right = found.is_some_and(|point| {
            !bad.contains(&point) && (good.is_empty() || good.contains(&point))
        });
        assert!(right, "{settings}, seed {seed}: {:?}", found.map(|point| point.to_string()));
    }
}

#[test]
fn keeps_up_a_ladder_that_works() {
    let diagram = ". . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . * . . . .
                   . . . X O . . . .
                   . . X O O X . . .
                   . . X O X O O . .
                   . . O X X O . . .
                   . . . . . . . . .";
    solves(diagram, "7.5", &READERS[..2]);
}

#[test]
fn does_not_run_from_a_ladder_that_works() {
    let diagram = ". . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . O ! . . . . .
                   . . O X O . X . .
                   . . . O . . X . .
                   . . . . . . . . .";
    solves(diagram, "0.5", &["club", "micro", "pocket"]);
}

/// White can take the stone thrown in, and Black then takes five.
#[test]
fn throws_in_for_a_snapback() {
    let diagram = "X O . * O O O . .
                   X O O O X X O . .
                   X X X X X O O . .
                   . . . X O O . . .
                   . X . X O . . O .
                   . . . X X O . . .
                   . X . . X O . O .
                   . . . . X O . . .
                   . . . . X O . . .";
    solves(diagram, "0.5", &READERS);
}

#[test]
fn kills_and_lives_on_the_vital_point() {
    let kill = ". * . O X . . . .
                O O O O X . . . .
                X X X X X . X . .
                . . . . . . . . .
                X X X X X X X X X
                O O O O O O O O O
                . . . . . . . . .
                . . O . . . O . .
                . . . . . . . . .";
    solves(kill, "7.5", &READERS);
    let live = kill.replace('X', "x").replace('O', "X").replace('x', "O");
    solves(&live, "-0.5", &READERS);
}

#[test]
fn takes_a_ko_and_waits_before_retaking() {
    let diagram = ". X O * O . . . .
                   X X X O O . . . .
                   O O O X O . O . .
                   . . O X O O . . .
                   . . O X X O . . .
                   . O O X X O . O .
                   O O X . X O . . .
                   X X X . X O . . .
                   . . . . X O . . .";
    let mut player = drawn(diagram, "7.5", Side::Black, level("pocket"), 1);
    player.play(action(Side::Black, "D9").into()).unwrap();
    assert_eq!(player.check(action(Side::White, "C9").into()), Err(Illegal::Ko.into()));
    for settings in crate::diagram::METHODS {
        player.set_level(level(settings)).unwrap();
        assert_ne!(choice(&mut player, Goal::Move), "C9".parse().ok(), "{settings}");
    }
    player.play(action(Side::White, "D1").into()).unwrap();
    player.play(action(Side::Black, "C1").into()).unwrap();
    assert_eq!(player.check(action(Side::White, "C9").into()), Ok(()));
}
