use fuzz::{TARGETS, endurance};
use plyweight::Rng;

const NUMBERS: [&str; 8] =
    ["0", "-1", "255", "65535", "65536", "4294967295", "99999999999999999999", "1e9"];

fn damaged(samples: &[&[u8]], rng: &mut Rng) -> Vec<u8> {
    let mut below = |bound: usize| usize::from(rng.below(bound as u16));
    let mut bytes = samples[below(samples.len())].to_vec();
    for _ in 0..=below(4) {
        let (at, other) = (below(bytes.len() + 1), samples[below(samples.len())]);
        let (end, from) = ((at + below(4)).min(bytes.len()), below(other.len()));
        let patch = match below(5) {
            0 => vec![below(256) as u8; end - at],
            1 => vec![other[from]; end - at],
            2 => other[from..(from + below(30)).min(other.len())].to_vec(),
            3 => NUMBERS[below(NUMBERS.len())].into(),
            _ => Vec::new(),
        };
        bytes.splice(at..end, patch);
    }
    bytes
}

#[test]
fn every_parser_survives_damaged_input() {
    for target in TARGETS {
        let rng = &mut Rng::new(1);
        target.samples.iter().for_each(|sample| (target.run)(sample));
        for _ in 0..1500 {
            let input = damaged(target.samples, rng);
            let result = std::panic::catch_unwind(|| (target.run)(&input));
            assert!(result.is_ok(), "{}: {}", target.name, input.escape_ascii());
        }
    }
}

#[test]
fn the_script_runs_every_target() {
    assert!(
        include_str!("../run")
            .contains(&format!("({} ", TARGETS.map(|target| target.name).join(" ")))
    );
}

#[test]
fn games_of_every_kind_are_played_to_the_end() {
    assert!((0..120).all(|number| endurance::play(number).unwrap().1 > 0));
}
