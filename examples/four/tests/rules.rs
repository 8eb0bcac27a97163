use four::{FOUR, Four};
use plyweight::{Game, Goal, Level, Outcome, Player, Setup, Side, conformance};

fn after<'a>(memory: &'a mut [u64], columns: &str) -> Player<'a> {
    let mut player = Player::start(memory, Setup::of(&FOUR), Level::MICRO, 1).unwrap();
    for column in columns.split_whitespace() {
        player.play(player.board().parse_move(column).unwrap()).unwrap();
    }
    player
}

#[test]
fn it_keeps_the_promises_that_the_engine_relies_on() {
    let memory = &mut [0; 2048];
    conformance::check::<Four>(&(), memory, 100).unwrap();
    conformance::check_evaluation::<Four>(&(), 100).unwrap();
    conformance::check_setup(Setup::of(&FOUR), memory).unwrap();
}

/// The numbers of games of seven and eight moves, which leave out full columns and play after a win.
#[test]
fn it_has_the_known_number_of_lines() {
    fn lines(position: Four, depth: u8) -> u64 {
        let mut count = u64::from(depth == 0);
        if depth > 0 && !position.is_over() {
            position.legal_moves(|mv| {
                let mut next = position;
                next.play(mv);
                count += lines(next, depth - 1);
            });
        }
        count
    }
    assert_eq!(
        [7, 8].map(|depth| lines(bytemuck::Zeroable::zeroed(), depth)),
        [823_536, 5_673_234]
    );
}

#[test]
fn four_in_any_direction_wins() {
    for game in ["a b a b a b a", "a a b b c c d", "a b b c c d c d d g d", "g f f e e d e d d a d"]
    {
        assert_eq!(
            after(&mut [0; 1536], game).outcome(),
            Some(Outcome::Win(Side::Black)),
            "{game}"
        );
    }
}

#[test]
fn it_blocks_a_column() {
    let memory = &mut [0; 1536];
    let mut player = after(memory, "a d a d a");
    player.think(Goal::Move).unwrap();
    assert_eq!(player.finish(), player.board().parse_move("a"));
}
