use plyweight::{
    Level, Rng,
    go::{self, Action, Point, Rules},
};
use std::{collections::BTreeSet, process::Command};
use xtask::gtp::Client;

/// Random games that fill their own eyes too, so that they are full of captures and repetitions.
#[test]
fn the_legal_moves_are_gnu_gos() {
    let (mut gnu_go, _process) =
        Client::spawn(Command::new("sh").args(["-c", &crate::gnu_go("")])).unwrap();
    let (mut rng, mut memory, mut repetitions) = (Rng::new(1), vec![0; 6144], 0);
    for (size, games) in [(5, 60), (6, 10), (7, 5), (9, 5), (13, 2), (19, 1)] {
        for _ in 0..games {
            let mut player =
                go::player(&mut memory[..], Rules::new(size).unwrap(), Level::POCKET, 0).unwrap();
            gnu_go.ask(&format!("boardsize {size}")).unwrap();
            gnu_go.ask("clear_board").unwrap();
            // GNU Go forgets positions beyond 500 moves.
            for _ in 0..(6 * usize::from(size).pow(2)).min(490) {
                let side = player.side_to_move();
                let verdicts = Point::all(size)
                    .map(|point| (point, player.check(Action::Play(side, point).into())));
                let verdicts: Vec<_> = verdicts.collect();
                repetitions += verdicts
                    .iter()
                    .filter(|(_, v)| *v == Err(plyweight::Illegal::Repetition.into()))
                    .count();
                let ours: Vec<Point> =
                    verdicts.iter().filter(|(_, v)| v.is_ok()).map(|&(point, _)| point).collect();
                let theirs = gnu_go.ask(&format!("all_legal {side}")).unwrap();
                let theirs: BTreeSet<Point> =
                    theirs.split_whitespace().map(|word| word.parse().unwrap()).collect();
                assert_eq!(
                    BTreeSet::from_iter(ours.clone()),
                    theirs,
                    "{side} in\n{}",
                    go::view(&player).unwrap()
                );

                let point = ours.get(usize::from(rng.below(ours.len() as u16 + 1)));
                player
                    .play(
                        point.map_or(Action::Pass(side), |&point| Action::Play(side, point)).into(),
                    )
                    .unwrap();
                gnu_go
                    .ask(&format!("play {side} {}", point.map_or("pass".into(), Point::to_string)))
                    .unwrap();
            }
        }
    }
    assert!(repetitions > 0, "superko never came up");
}
