//! Each game's own module.

use crate::{play, start};
use plyweight::{
    Game, GameName, Goal, Level, Outcome, Piece, Player, Playout, Progress, Rng, Side, Square,
    atomic, go, loa, othello, planet_wars,
};

fn count_moves(position: &impl Game) -> usize {
    let mut count = 0;
    position.legal_moves(|_| count += 1);
    count
}

#[test]
fn go_captures_and_counts() {
    let rules = go::Rules::new(9).unwrap().with_komi(go::Score::from_halves(11));
    let mut memory = [0u64; 6 * 1024 / 8];
    let mut player = Player::go(&mut memory[..], rules, Level::LOOKAHEAD, 1).unwrap();
    play(&mut player, "A2 A1 B1");
    player.think(Goal::Score).unwrap();
    player.finish();
    let view: go::View<'_> = player.go_view().unwrap();
    assert_eq!((view.captures(Side::Black), view.rules()), (1, rules));
    assert_eq!(go::Point::all(9).filter(|&point| view.stone(point).is_some()).count(), 2);
    assert_eq!(view.score().map(go::Score::halves), player.lead());
    assert_eq!(player.position::<go::Board9>().unwrap().side_to_move(), Side::White);

    let mut board = go::Board9::new(rules).unwrap();
    board.play(go::Action::Play(Side::Black, "E5".parse().unwrap()).into());
    assert_eq!(board.area_score().result().to_string(), "B+75.5");
    assert!(board.play_random(&mut Rng::new(1)).is_some());
    let large = go::Rules::new(19).unwrap();
    assert_eq!(large.handicap(9).unwrap().count(), 9);
    assert!(go::Board13::new(large).is_none());
    assert_eq!(count_moves(&go::Board19::new(large).unwrap()), 362);
}

#[test]
fn othello_counts_its_lines_and_solves_an_ending() {
    let mut position = othello::Position::START;
    assert_eq!(position.perft(4), 244);
    let first = othello::place(Side::Black, Square { column: 5, row: 4 }).unwrap();
    assert_eq!(&*othello::move_text(first).unwrap(), "f5");
    let (mut rng, mut memory) = (Rng::new(1), vec![0; 8192]);
    for _ in 0..54 {
        position.play_random(&mut rng);
    }
    let mut solve = |position| {
        let mut solver = othello::Solver::new(&mut memory, position).unwrap();
        std::iter::repeat_with(|| solver.step(1000)).flatten().next().unwrap()
    };
    let (side, score) = (position.side_to_move(), solve(position).score);
    while !position.is_over() {
        position.play(solve(position).best.unwrap());
    }
    let margin = i16::from(position.count(side)) - i16::from(position.count(!side));
    assert_eq!(margin.signum(), score.signum().into());
}

#[test]
fn lines_of_action_moves_a_piece() {
    let mut position = loa::Position::new(loa::Rules::STANDARD);
    assert_eq!(count_moves(&position), 36);
    let mv = loa::parse_move("b1-b3", Side::Black).unwrap();
    position.check(mv).unwrap();
    position.play(mv);
    assert_eq!(position.piece(Square { column: 1, row: 5 }), Some(Side::Black));
    assert_eq!(&*loa::move_text(mv), "b1-b3");
    let mut player = start(GameName::Loa);
    player.new_loa_game(loa::Rules::LOAPS).unwrap();
    assert_eq!(player.position::<loa::Position>().unwrap().rules(), loa::Rules::LOAPS);
}

#[test]
fn atomic_chess_blows_up_a_king() {
    let position: atomic::Position = atomic::Position::START.to_string().parse().unwrap();
    assert_eq!(count_moves(&position), 20);
    assert_eq!(position.piece(Square { column: 4, row: 7 }), Some((Side::White, Piece::King)));
    assert_eq!(&*position.san(position.parse_move("g1f3").unwrap()), "Nf3");
    let mut player = start(GameName::Go);
    player.new_atomic_game(&position).unwrap();
    play(&mut player, "Nf3 a6 Ng5 a5 Nxf7");
    assert_eq!(player.outcome(), Some(Outcome::Win(Side::White)));
    assert_eq!(player.atomic_start(), Some(&position));
}

#[test]
fn planet_wars_fights_and_its_bot_gives_legal_orders() {
    use planet_wars::{Bot, Fleet, Order, Refusal, State, TURNS, random_map};
    let mut memory = vec![0u64; 48 * 1024 / 8];
    let mut state = State::new(&mut memory[..]);
    state.read("P 0 0 1 50 5\nP 0 1.5 2 10 5").unwrap();
    let order = |ships| Order { source: 0, destination: 1, ships };
    assert_eq!(state.launch(Side::Black, order(51)), Err(Refusal::TooFewShips));
    state.launch(Side::Black, order(30)).unwrap();
    let fleet = Fleet { owner: Side::Black, ships: 30, destination: 1, turns_left: 2 };
    assert!(state.fleets().eq([fleet]));
    state.set(state.planets().collect::<Vec<_>>().into_iter(), [fleet].into_iter()).unwrap();
    (0..2).for_each(|_| state.advance());
    assert_eq!(state.outcome(), Some(Outcome::Win(Side::Black)));

    let mut bot = Bot::new(&mut memory[..], Level::CLUB, 1).unwrap();
    bot.read(b"P 0 0 1 50 5\nP 0 2 2 10 1").unwrap();
    bot.set(random_map(1), std::iter::empty()).unwrap();
    assert_eq!(bot.state().planets().len(), random_map(1).len());
    let before = bot.state().ships(Side::Black);
    for turn in 0..10 {
        bot.think(Side::Black, TURNS - turn).unwrap();
        while bot.step(1000) == Progress::Thinking {}
        for order in bot.orders().collect::<Vec<Order>>() {
            bot.launch(Side::Black, order).unwrap();
        }
        bot.advance();
    }
    assert_ne!(bot.state().ships(Side::Black), before);
}
