//! The searches, in every game that has an evaluation.

use plyweight::{GameName, Goal, Player, Progress, SearchScore, Setup};

/// Settings that end in `memory=0` get the least memory.
pub fn player(game: GameName, settings: &str) -> Player<'static> {
    let (setup, mut level) = (Setup::new(game), crate::diagram::level(settings));
    if settings.ends_with("memory=0") {
        level.memory = setup.memory_needed(level).unwrap();
    }
    Player::start(vec![!0; level.memory as usize / 8].leak(), setup, level, 1).unwrap()
}

#[test]
fn every_search_plays_the_same_in_any_slices_at_its_least_memory() {
    let searches = [
        "amaf,playouts=3",
        "lookahead,playouts=3,depth=2",
        "tree,playouts=9",
        "alphabeta,nodes=500",
        "best-first",
        "breadth-first",
    ];
    for (&game, search) in
        GameName::BUILT[1..].iter().flat_map(|game| searches.map(|search| (game, search)))
    {
        let [mut whole, mut sliced] =
            [(); 2].map(|()| player(game, &format!("search={search},memory=0")));
        while whole.record().len() < 100
            && whole.think(Goal::Move).and(sliced.think(Goal::Move)).is_ok()
        {
            while sliced.step(1) == Progress::Thinking {}
            let mv = whole.finish().unwrap();
            assert_eq!(
                (sliced.best(), sliced.analysis().stats()),
                (Some(mv), whole.analysis().stats())
            );
            whole.play(mv).and(sliced.play(mv)).unwrap();
        }
    }
}

/// Below three plies the alpha-beta reduces nothing, so all three must find the minimax value.
#[test]
fn the_trees_agree_with_the_alpha_beta_and_a_full_tree_gives_its_best_move() {
    for game in [GameName::Othello, GameName::Loaps] {
        let searches = [
            "alphabeta,depth=2,memory=0",
            "best-first,depth=2,memory=64KiB",
            "breadth-first,depth=2,memory=64KiB",
        ];
        let mut players = searches.map(|search| player(game, &format!("search={search}")));
        let [mut full, mut shallow] = ["best-first,memory=0", "alphabeta,depth=1,memory=0"]
            .map(|search| player(game, &format!("search={search}")));
        let verdict = |player: &mut Player<'_>| {
            player
                .think(Goal::Analysis)
                .ok()
                .and_then(|()| player.finish().zip(player.analysis().score()))
        };
        while let [Some((mv, first)), Some((_, second)), Some((_, third))] =
            players.each_mut().map(verdict)
        {
            assert_eq!([second, third], [first; 2], "{game:?}");
            let (from_full, from_shallow) =
                (verdict(&mut full).unwrap(), verdict(&mut shallow).unwrap());
            assert!(full.analysis().stats().depth > 1 || from_full.1 == from_shallow.1);
            assert!(full.check(from_full.0).is_ok() && full.analysis().stats().nodes <= 110);
            players
                .iter_mut()
                .chain([&mut full, &mut shallow])
                .for_each(|player| player.play(mv).unwrap());
        }
    }
}

#[test]
fn a_decided_tree_stops_growing() {
    let mut player = player(GameName::Loa, "search=best-first,nodes=20000,memory=1MiB");
    while player.think(Goal::Move).is_ok() {
        let mv = player.finish().unwrap();
        if player.analysis().score() == Some(SearchScore::Ends(1)) {
            return assert!(player.analysis().stats().nodes < 100);
        }
        player.play(mv).unwrap();
    }
    panic!("nobody won");
}
