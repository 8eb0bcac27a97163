use plyweight::{
    Error, GameName, Illegal, Level, Outcome, Phase, Player, Progress, Save, Setup, Side, Sitting,
};

fn player(kibibytes: usize, level: Level) -> Player<'static> {
    let mut setup = Setup::new(GameName::Go);
    setup.size = 5;
    Player::start(vec![0; kibibytes * 128].leak(), setup, level, 0).unwrap()
}

fn wait(sitting: &mut Sitting, player: &mut Player<'_>) -> Phase {
    while sitting.step(player, 5000) == Progress::Thinking {}
    sitting.phase()
}

fn play(sitting: &mut Sitting, player: &mut Player<'_>, text: &str) -> Result<(), Error> {
    sitting.play(player, player.parse_move(text).unwrap())
}

#[test]
fn turns_hints_and_undo() {
    let player = &mut player(12, Level::CLUB);
    let sitting = &mut Sitting::new(player, Side::White);
    assert_eq!(play(sitting, player, "A1"), Err(Illegal::OutOfTurn.into()));
    assert_eq!(wait(sitting, player), Phase::Yours);
    assert_eq!(sitting.undo(player), Err(Error::NothingToUndo));
    sitting.ask_hint(player);
    wait(sitting, player);
    sitting.play(player, sitting.hint().unwrap()).unwrap();
    sitting.step(player, 1);
    sitting.undo(player).unwrap();
    assert_eq!((sitting.phase(), sitting.hint(), player.record().len()), (Phase::Yours, None, 1));
    sitting.resign();
    assert_eq!(play(sitting, player, "A1"), Err(Error::GameOver));
    sitting.undo(player).unwrap();
    assert_eq!((sitting.phase(), player.record().len()), (Phase::Yours, 1));
}

#[test]
fn after_a_dispute_the_engine_captures_what_it_called_dead() {
    let player = &mut player(12, Level::MICRO);
    let sitting = &mut Sitting::new(player, Side::Black);
    play(sitting, player, "A1").unwrap();
    for (disputed, marks) in [(false, 1), (true, 0)] {
        while wait(sitting, player) == Phase::Yours {
            play(sitting, player, "pass").unwrap();
        }
        assert_eq!(
            (sitting.phase(), sitting.proves),
            (Phase::Over(Outcome::Win(Side::White)), disputed)
        );
        assert_eq!(
            player.diagram().to_string().matches('x').count(),
            marks,
            "{}",
            player.diagram()
        );
        sitting.dispute(player);
    }
}

#[test]
fn a_sitting_resumes_at_the_strongest_level_that_fits() {
    let source = &mut player(48, Level::POCKET);
    let sitting = Sitting::seeded(source, Side::White, 0xab12_3456);
    assert_eq!(sitting.tag(source), 0x1234_5615);
    let save = crate::save::bytes(source, sitting.tag(source));
    for (kibibytes, level) in [(48, Level::POCKET), (12, Level::MICRO)] {
        let player = &mut player(kibibytes, Level::BEGINNER);
        let resumed = Sitting::resume(player, Save::open(&save).unwrap()).unwrap();
        assert_eq!(
            (resumed.you(), resumed.phase(), player.level()),
            (Side::White, Phase::Replying, level)
        );
    }
}
