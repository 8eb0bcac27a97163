//! What the first release stored. These files are never made again: every release must open them.

use crate::Desk;
use std::{fs, path::Path};

/// A desk with a copy of them.
fn desk() -> Desk {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            match entry.path().is_dir() {
                true => copy(&entry.path(), &to.join(entry.file_name())),
                false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
            }
        }
    }
    let desk = Desk::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ci/fixtures"), desk.0.path());
    desk
}

#[test]
fn saved_games_hold_their_moves() {
    use plyweight::{GameName, Level, Memory, Player, Save, Setup};
    let desk = desk();
    for (game, moves) in [
        ("go", "E5 E3 G4 C4 C6 E7 G7 C7 D6 D7"),
        ("othello", "e6 f4 e3 d6 c6 c5 d3 c3 f5 f6"),
        ("loa", "c8-a6 h7-f7 f8-h6 h5-e8 g1-g3 h2-h6 b8-d6 h3-f1 d8-d5 h6-e6"),
        ("loaps", "e1-g3 a2-c2 g3-e3 g2-e4 e7-e4 g5-f6 f1-f4 g6-d6 b7-d5 a6-b5"),
        ("atomic", "g1f3 f7f6 e2e3 d7d5"),
    ] {
        let (memory, bytes) = (
            Memory::allocate(48 << 10).unwrap(),
            fs::read(desk.0.path().join(format!("{game}.sav"))).unwrap(),
        );
        let mut player = Player::start(memory, Setup::new(GameName::Go), Level::CLUB, 0).unwrap();
        player.restore(Save::open(&bytes).unwrap(), Level::CLUB).unwrap();
        let names = Vec::from_iter(
            player.record().iter().map(|&mv| player.board().move_text(mv).unwrap().to_string()),
        );
        assert_eq!((player.setup().unwrap().game.name(), &*names.join(" ")), (game, moves));
    }
}

#[test]
fn runs_resume_with_their_results_and_their_records_load() {
    let desk = desk();
    for (folder, terms, record) in [
        ("go", "--size 5 --games 2", "--load go/game-000001.sgf"),
        ("atomic", "--game atomic --games 1", "--load atomic/game-000001.pgn"),
        ("othello", "--game othello --games 1", "--game othello --load othello/game-000001.txt"),
        ("planet-wars", "--game planet-wars --games 1 --maps map.txt", ""),
    ] {
        let stored = desk.read(&format!("{folder}/game-000001.json"));
        let report = desk.json(&format!("match {terms} --out {folder} club beginner"), &[]);
        assert_eq!(report, desk.json(&format!("merge {folder}"), &[]));
        assert_eq!(
            (&report["score"], desk.read(&format!("{folder}/game-000001.json"))),
            (&1.0.into(), stored.clone())
        );
        let winner = if stored.contains("\"result\":\"B") { "Black wins" } else { "White wins" };
        assert!(
            record.is_empty()
                || desk.text(&format!("play --level club {record}"), &[], "").contains(winner),
            "{folder}"
        );
    }
    let before = desk.read("tournament/game-final-1-2-64000ms-white.json");
    assert_eq!(
        desk.json("tournament --game loaps --out tournament club beginner", &[])["winner"],
        "club"
    );
    assert_eq!(desk.read("tournament/game-final-1-2-64000ms-white.json"), before);
}

#[test]
fn a_book_is_played_and_is_made_again_from_its_work() {
    let desk = desk();
    let path = desk.0.path().join("othello.book");
    let bytes = fs::read(&path).unwrap();
    let book = plyweight::book::Book::open(&bytes).unwrap();
    let memory = plyweight::Memory::allocate(12 << 10).unwrap();
    let setup = plyweight::Setup::new(book.game().unwrap());
    let mut player = plyweight::Player::start(memory, setup, plyweight::Level::MICRO, 0).unwrap();
    player.set_book(Some(book)).unwrap();
    player.think(plyweight::Goal::Move).unwrap();
    assert_eq!((player.step(1), book.entries().len()), (plyweight::Progress::Done, 7));

    fs::remove_file(&path).unwrap();
    let report = desk.json(
        "book --game othello --positions 4 --plies 4 --nodes 200 --seed 1 --out othello.book",
        &[],
    );
    assert!(report["games"] == 16 && fs::read(path).unwrap() == bytes);
}
