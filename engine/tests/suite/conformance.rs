use plyweight::{
    atomic,
    conformance::{check, check_evaluation},
    go, loa, othello,
};

#[test]
fn every_game_conforms() {
    let memory = &mut vec![0; 1 << 14];
    check::<go::Board9>(&go::Rules::new(7).unwrap(), memory, 10).unwrap();
    check::<go::Board13>(&go::Rules::new(10).unwrap(), memory, 1).unwrap();
    check::<othello::Position>(&(), memory, 100).unwrap();
    check::<atomic::Position>(&atomic::Position::START, memory, 30).unwrap();
    for rules in [
        loa::Rules::STANDARD,
        loa::Rules::LOAPS,
        loa::Rules::LOAPS.with_passing().with_shared_bonus(),
    ] {
        check::<loa::Position>(&rules, memory, 10).unwrap();
    }
}

#[test]
fn every_evaluation_conforms() {
    check_evaluation::<othello::Position>(&(), 5).unwrap();
    check_evaluation::<atomic::Position>(&atomic::Position::START, 3).unwrap();
    check_evaluation::<loa::Position>(&loa::Rules::LOAPS, 2).unwrap();
}

#[test]
fn too_little_memory_is_a_breach() {
    let breach = check::<othello::Position>(&(), &mut [0; 8], 1).unwrap_err();
    assert_eq!(breach.promise, "the memory holds two players");
}
