use object::{Object, ObjectSection, ObjectSymbol};
use std::fs;
use xtask::{emulate::stack, emulator::Time, firmware::Image, gtp::Client, root};

/// What there is of the other games in an image: code, weights, books or words.
fn traces(image: Image) -> Vec<String> {
    let bytes = fs::read(image.build().unwrap()).unwrap();
    let elf = object::File::parse(&*bytes).unwrap();
    let flash = [".text", ".rodata", ".data"]
        .map(|name| elf.section_by_name(name).unwrap().data().unwrap())
        .concat();
    let holds = |part: &[u8]| flash.windows(part.len()).any(|window| window == part);
    let mut found = Vec::new();
    for folder in ["othello", "loa", "atomic", "planet_wars"] {
        let (mangled, dotted) =
            (format!("games{}{folder}", folder.len()), format!("games..{folder}"));
        let symbols =
            elf.symbols().filter(|symbol| symbol.size() > 1).map(|symbol| symbol.name().unwrap());
        found.extend(
            symbols
                .filter(|name| name.contains(&mangled) || name.contains(&dotted))
                .map(str::to_owned),
        );
        for path in fs::read_dir(root().join("engine/src/games").join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_file() && path.extension().is_some_and(|extension| extension != "rs") {
                let data = fs::read(&path).unwrap();
                let telling = data[16..]
                    .chunks_exact(32)
                    .max_by_key(|part| part.iter().filter(|&&byte| byte != 0).count());
                found.extend(holds(telling.unwrap()).then(|| path.display().to_string()));
            }
        }
    }
    let words = [
        "othello", "Othello", "loaps", "LOAPS", "Atomic", "planet", "uciok", "own king", "no disc",
    ];
    found.extend(words.into_iter().filter(|word| holds(word.as_bytes())).map(str::to_owned));
    found
}

#[test]
fn a_go_only_firmware_holds_nothing_of_another_game() {
    assert_eq!(traces(Image::MICROBIT_BOARD.with_games("go")), [""; 0]);
    let found = traces(Image::PICO).join(" ");
    assert!(
        ["weights.bin", "loaps.book", "planet_wars", "othello"]
            .iter()
            .all(|trace| found.contains(trace))
    );
}

#[test]
fn whole_games_leave_the_heap_as_it_was_and_the_stack_within_its_share() {
    for (image, share) in
        [(Image::MICROBIT, stack::MICROBIT_SHARE), (Image::MPS2, 16 << 10), (Image::PALM, 16 << 10)]
    {
        let (mut gtp, mut emulator) = Client::emulated(&image, Time::Real).unwrap();
        for game in xtask::port::BOARD_GAMES.split(',') {
            gtp.set(&format!("level=club,game={game}")).unwrap();
            assert!(gtp.self_play(3).unwrap().len() > 4);
        }
        gtp.ask("quit").unwrap();
        emulator.wait().unwrap();
        let [heap, stack] = emulator.figures(["heap in use", "peak stack"]).unwrap();
        assert!(heap.len() == 2 && heap[0] == heap[1] && stack[0] < share, "{heap:?} {stack:?}");
    }
}
