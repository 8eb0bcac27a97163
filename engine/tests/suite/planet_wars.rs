//! The rules of Planet Wars, and its text.

use crate::data;
use plyweight::{
    Memory, Outcome, Side,
    planet_wars::{Fleet, MAX_SHIPS, Order, Planet, Refusal, State, random_map},
};
use std::collections::BTreeMap;

pub fn state(text: &str) -> State<'static> {
    let memory = Memory::from(&mut vec![!0; State::memory_needed(120, 120) / 8].leak()[..]);
    let mut state = State::new(memory);
    state.read(text).unwrap();
    state
}

fn garrisons(state: &State<'_>) -> String {
    let number = |planet: Planet| planet.owner.map_or(0, |side| side.index() + 1);
    Vec::from_iter(state.planets().map(|planet| format!("{}:{}", number(planet), planet.ships)))
        .join(" ")
}

#[test]
fn the_official_records_replay_turn_for_turn() {
    let mut turns = 0;
    for number in 1..=9 {
        let Some(record) = data::read(&format!("planet-wars/games/game{number}.txt")) else {
            return;
        };
        let (head, rest) = record.split_once("turn 0\n").unwrap();
        let mut state = state(&head[head.find("\nP ").unwrap()..]);
        let limit: usize =
            head.split_once("max_turns ").unwrap().1.lines().next().unwrap().parse().unwrap();
        let blocks = Vec::from_iter(rest.split("turn "));
        for (turn, block) in blocks.iter().enumerate() {
            let lines = |start: &'static str| {
                block.lines().filter_map(move |line| line.strip_prefix(start))
            };
            assert_eq!(
                Some(&*garrisons(&state)),
                lines("planets ").next(),
                "game {number}, turn {turn}"
            );
            let mut flying = BTreeMap::new();
            for line in lines("F ") {
                let fields =
                    Vec::from_iter(line.split(' ').map(|field| field.parse::<u32>().unwrap()));
                *flying.entry([fields[0], fields[3], fields[5]]).or_insert(0) += fields[1];
            }
            let key = |fleet: Fleet| {
                [fleet.owner as u32 + 1, fleet.destination.into(), fleet.turns_left.into()]
            };
            assert_eq!(flying, state.fleets().map(|fleet| (key(fleet), fleet.ships)).collect());
            if let Some(winner) = lines("winner ").next() {
                let expected = Outcome::from_margin([0, 1, -1][winner.parse::<usize>().unwrap()]);
                assert_eq!(
                    state.outcome().or((turn == limit).then(|| state.adjudicate())),
                    Some(expected)
                );
                continue;
            }
            assert_eq!(state.outcome(), None);
            for (side, order) in lines("order ").map(|line| line.split_at(1)) {
                state.launch(Side::BOTH[usize::from(side == "2")], order.parse().unwrap()).unwrap();
            }
            state.advance();
            turns += 1;
        }
    }
    assert_eq!(turns, 1060);
}

#[test]
fn the_largest_force_keeps_its_lead_and_a_tie_changes_no_owner() {
    for (planet, black, white, expected) in [
        ("0 10 5", 30, 18, "1:12"),
        ("0 10 5", 18, 18, "0:0"),
        ("0 10 5", 10, 0, "0:0"),
        ("2 10 5", 15, 0, "2:0"),
        ("2 10 5", 20, 4, "1:1"),
    ] {
        let mut state = state(&format!(
            "P 0 0 {planet}\nP 0 2 1 0 0\nF 1 {black} 1 0 2 1\nF 2 {white} 1 0 2 1"
        ));
        state.advance();
        assert_eq!(garrisons(&state), format!("{expected} 1:0"));
    }
}

#[test]
fn illegal_orders_change_nothing() {
    let mut state = state("P 0 0 1 10 5\nP 0 2 2 10 5");
    for (text, reason) in [
        ("0 1 11", Refusal::TooFewShips),
        ("0 1 99999999999", Refusal::TooFewShips),
        ("1 0 1", Refusal::NotOwned),
        ("0 0 1", Refusal::NoTrip),
        ("0 2 1", Refusal::NoSuchPlanet),
        ("0 257 1", Refusal::NoSuchPlanet),
        ("0 1 -1", Refusal::BadOrder),
        ("0 1 1 1", Refusal::BadOrder),
    ] {
        assert_eq!(
            text.parse().and_then(|order: Order| state.launch(Side::Black, order)),
            Err(reason)
        );
    }
    assert_eq!((garrisons(&state), state.fleets().count()), ("1:10 2:10".into(), 0));
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let plain = Vec::from_iter(state("P -1.5 0.000012 1 10 5\nP 20 2 2 10 5").planets());
    assert_eq!((plain[0].x, plain[0].y), (-1_500_000, 12));
    for text in [
        "\u{feff}# é\r\n\r\n p  -1.50\t1.2e-05 1 10 5 # home\r\nP +20. 2.0000004 2 10 5\r\nGO\r\n\r\n",
        "P -.15E1 0.00001151 1 10 5\rP 2e+1 2 2 010 5\r",
    ] {
        assert_eq!(Vec::from_iter(state(text).planets()), plain);
    }
}

#[test]
fn a_bad_state_is_refused_with_its_line_and_loses_nothing() {
    let mut state = state("P 0 0 1 7 5\nP 0 2 2 8 5\nF 1 3 0 1 2 1");
    let crowd =
        String::from_iter((1..200).map(|n| format!("P {} {} 0 1 1\n", n % 20, 10 + n / 20)));
    for (rest, line, reason) in [
        ("X", 4, Refusal::UnknownLine),
        ("P 1 1 3 1 1", 4, Refusal::BadPlanet),
        ("P 1,5 1 0 1 1", 4, Refusal::BadPlanet),
        ("P nan 1 0 1 1", 4, Refusal::BadPlanet),
        ("P 1 1 0 -1 1", 4, Refusal::BadPlanet),
        ("P 1 1 0 1 1 1", 4, Refusal::BadPlanet),
        ("P 1e400 1 0 1 1", 4, Refusal::FarOut),
        ("P 0 120.1 0 1 1", 4, Refusal::LongTrip),
        ("P 0 0 0 1 1", 4, Refusal::SamePlace),
        ("P 1 1 0 1 300", 4, Refusal::TooMuchGrowth),
        ("P 1 1 0 9999999 1", 4, Refusal::TooManyShips),
        ("F 0 1 0 1 2 1", 4, Refusal::BadFleet),
        ("F 1 1 2 1 2 1", 4, Refusal::NoSuchPlanet),
        ("F 1 1 0 1 2 0", 4, Refusal::BadArrival),
        ("F 1 1 0 1 2 3", 4, Refusal::BadArrival),
        ("F 1 1 0 1 2 1\nP 1 1 0 1 1", 5, Refusal::LatePlanet),
        ("go\nP 1 1 0 1 1", 5, Refusal::AfterGo),
        (&crowd, 122, Refusal::TooManyPlanets),
    ] {
        let error = state.read(format!("P 0 0 1 1 1\r\n\r\nP 0 5 2 1 1\r\n{rest}")).unwrap_err();
        assert_eq!((error.line, error.reason), (line, reason), "{rest}");
        assert!(error.to_string().len() < 90);
        assert_eq!((garrisons(&state), state.fleets().count()), ("1:7 2:8".into(), 1));
    }
    assert_eq!(state.read("# nothing").unwrap_err().reason, Refusal::NoPlanets);
    let error = State::new(&mut [0; 9][..]).read("P 0 0 1 7 5\nP 0 3 2 8 5").unwrap_err();
    assert_eq!(error.reason, Refusal::TooLittleMemory { needed: 80 });
}

#[test]
fn any_number_of_fleets_fits_and_growth_stops_at_the_limit() {
    let fleets = "F 1 99 0 1 2 2\n".repeat(101_000);
    let mut state = state(&format!("P 0 0 1 0 100\nP 0 2 1 0 100\n{fleets}"));
    assert_eq!(state.fleets().count(), 1);
    (0..10).for_each(|_| state.advance());
    assert_eq!(state.ships(Side::Black), MAX_SHIPS);
}

#[test]
fn generated_maps_are_fair_and_of_the_contests_size() {
    for seed in 0..500 {
        let map = Vec::from_iter(random_map(seed));
        let state = state(&String::from_iter(map.iter().map(|planet| format!("{planet}\n"))));
        assert!(state.planets().eq(map.iter().copied()));
        assert!((15..=30).contains(&map.len()) && state.longest_trip() <= 30, "{seed}");
        let [black, white] = [[1, 2], [2, 1]].map(|homes| {
            let seen =
                map.iter().map(|at| (homes.map(|home| at.trip(map[home])), at.ships, at.growth));
            let mut seen = Vec::from_iter(seen);
            seen.sort();
            seen
        });
        assert_eq!(black, white, "{seed}");
    }
}
