//! The calls that serve every board game.

use crate::{play, start};
use plyweight::{
    book::{BadBook, Book, Entry},
    clock::{Clock, FlagFell, Overtime, TimeControl},
    *,
};

const GAMES: [GameName; 5] =
    [GameName::Go, GameName::Othello, GameName::Loa, GameName::Loaps, GameName::Atomic];

#[test]
fn every_game_thinks_plays_shows_saves_and_takes_back() {
    for game in GAMES {
        assert_eq!(GameName::named(game.name()), Some(game));
        assert_eq!(GameName::numbered(game as u8), Some(game));
        let mut player = start(game);
        for _ in 0..4 {
            let (side, mut legal) = (player.side_to_move(), Vec::new());
            player.legal_moves(|mv: Move| legal.push(mv));
            player.think(Goal::Move).unwrap();
            while player.step(500) == Progress::Thinking {}
            let best = player.best().unwrap();
            assert!(legal.contains(&best));
            assert_eq!(player.parse_move(&player.move_text(best).unwrap()), Some(best));

            let gesture @ Gesture { from, to, .. } = player.gesture(best).unwrap();
            assert_eq!((gesture.side, from.is_some()), (side, game.moves_pieces()));
            assert_eq!(player.move_between(from, to), Some(best));
            player.play(best).unwrap();
            assert_eq!(player.last_gesture(), Some(gesture));
        }
        assert!(player.diagram().to_string().lines().count() >= 7);
        let mut squares = Square::all(*game.sizes().first().unwrap());
        assert!(squares.any(|square| player.cell(square).piece.is_some()));

        let (record, mut page) = (player.record().to_vec(), [0; 256]);
        assert_eq!(player.save(7, &mut page), Ok(player.save_len()));
        assert_eq!(player.undo(), Ok(record[3]));
        player.new_game();
        assert_eq!(player.undo(), Err(Error::NothingToUndo));
        let save = Save::open(&page).unwrap();
        player.restore(save, Level::CLUB).unwrap();
        assert_eq!((save.tag(), player.record()), (7, &record[..]));
    }
}

#[test]
fn an_analysis_lists_legal_candidates_and_their_lines() {
    let mut player = start(GameName::Go);
    play(&mut player, "E5 C3");
    player.set_level(Level::MICRO).unwrap();
    player.think(Goal::Analysis).unwrap();
    player.finish().unwrap();
    let (mut candidates, mut line) = (Vec::new(), Vec::new());
    player.candidates(|candidate: Candidate| candidates.push(candidate));
    assert!(candidates.iter().all(|candidate| player.check(candidate.mv).is_ok()));
    let top = candidates.iter().max_by_key(|candidate| player.standing(candidate)).unwrap();
    player.line(top.mv, |mv: Move| line.push(mv));
    assert_eq!(line[0], top.mv);
    assert!(player.work().simulations > 0);
}

#[test]
fn errors_say_what_was_wrong() {
    let mut player = start(GameName::Go);
    play(&mut player, "E5");
    let again = player.parse_move("E5").unwrap();
    assert_eq!(player.play(again), Err(Error::Illegal(Illegal::Occupied)));
    let needed = player.save_len() as u32;
    assert_eq!(player.save(0, &mut []), Err(Error::BufferTooSmall { needed }));
    assert!(matches!(Save::open(&[0; 32]), Err(Error::BadSave(BadSave::NotASave))));
    let refused = Setup::new(GameName::Go).check(Level::POCKET, 8);
    assert!(matches!(refused, Err(Error::MemoryNotLent { lent: 8, wanted: _ })));
}

#[test]
fn settings_by_name_set_a_levels_fields() {
    let mut level = Level::POCKET;
    for (name, value) in [("search", "tree"), ("policy", "heavy"), ("oracle", "rules")] {
        level.set(name, value).unwrap();
    }
    level.set("playouts", "50").unwrap();
    let Level { search, policy, oracle, playouts, .. } = level;
    assert_eq!(
        (search, policy, oracle, playouts),
        (Search::Tree, Policy::Heavy, Oracle::Rules, Some(50))
    );
    assert!(level.set("search", "").is_err());
    let names = Level::NAMED.map(|(name, _)| name);
    assert_eq!(names, ["beginner", "casual", "club", "micro", "pocket", "max"]);
    assert_eq!(Level::ranked(Level::CLUB.rank().unwrap()), Some(Level::CLUB));
}

#[test]
fn a_person_plays_takes_a_hint_resumes_and_resigns() {
    // A glob import of variants fails through a type alias.
    use Phase::*;
    let player = &mut start(GameName::Go);
    let mut sitting = Sitting::seeded(player, Side::Black, 5);
    sitting.play(player, player.parse_move("E5").unwrap()).unwrap();
    assert_eq!(sitting.phase(), Replying);
    while sitting.step(player, 1000) == Progress::Thinking {}
    sitting.ask_hint(player);
    assert_eq!(sitting.phase(), Hinting);
    while sitting.step(player, 1000) == Progress::Thinking {}
    assert_eq!(player.check(sitting.hint().unwrap()), Ok(()));

    let mut page = [0; 64];
    player.save(sitting.tag(player), &mut page).unwrap();
    sitting.undo(player).unwrap();
    assert!(player.record().is_empty());
    let mut sitting = Sitting::resume(player, Save::open(&page).unwrap()).unwrap();
    assert_eq!((sitting.phase(), sitting.seed(), player.record().len()), (Yours, 5, 2));
    sitting.resign();
    assert_eq!(sitting.phase(), Resigned(Side::Black));
}

#[test]
fn a_clock_runs_into_overtime_and_out() {
    let overtime = Overtime::Japanese { period: 30_000, periods: 3 };
    let mut player = start(GameName::Go);
    player.set_time_control(Some(TimeControl { main: 60_000, overtime }));
    let clock: &mut Clock = player.clock_mut(Side::Black).unwrap();
    clock.charge(100_000).unwrap();
    assert_eq!((clock.left(), clock.count(), clock.deadline()), (30_000, 2, 60_000));
    assert_eq!(clock.charge(60_001), Err(FlagFell));
}

#[test]
fn a_book_is_written_and_played_from() {
    let (mut bytes, mut memory) = (Vec::new(), [0u64; 12 * 1024 / 8]);
    let setup = Setup::new(GameName::Go);
    let mut player = Player::start(&mut memory[..], setup, Level::MICRO, 1).unwrap();
    let entry: Entry = player.book_entry(player.parse_move("A1").unwrap()).unwrap();
    Book::write(GameName::Go, 1, &mut [entry], |byte: u8| bytes.push(byte));
    let book = Book::open(&bytes).unwrap();
    assert_eq!((book.entries().len(), book.entries().next()), (1, Some(entry)));
    assert!(matches!(Book::open(&bytes[..bytes.len() - 1]), Err(BadBook::Damaged)));

    player.set_book(Some(book)).unwrap();
    player.think(Goal::Move).unwrap();
    let best = player.finish().unwrap();
    assert!(["A1", "A9", "J1", "J9"].contains(&&*player.move_text(best).unwrap()));
}
