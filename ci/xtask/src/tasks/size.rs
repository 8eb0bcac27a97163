//! Flash, static RAM and peak stack, against their budgets.

use crate::{
    build::{
        cart,
        elf::sections,
        firmware::Image,
        kit,
        pack::STACK,
        port::{ALL_GAMES, BOARD_GAMES, GO_LEVELS, PLANET_WARS},
        web,
    },
    emulate::{
        emulator::{Emulator, Time},
        gtp::Client,
        planets, wasm4,
    },
    tasks::target::Target,
};
use anyhow::{Context, Result, bail, ensure};
use std::{
    fs,
    io::{self, Write},
    time::Duration,
};

const KIB: u64 = 1024;

/// An image, what it is, and its budgets in KiB: flash, then RAM with the stack.
const IMAGES: [(Target, Image, &str, u64, u64); 10] = [
    (Target::Microbit, Image::LOOKAHEAD, "9x9 lookahead, the player alone", 16, 6),
    (Target::Microbit, Image::LOOKAHEAD_19, "19x19 lookahead, the player alone", 48, 24),
    (Target::Microbit, Image::MICRO, "`micro`, the player alone", 48, 16),
    (Target::Microbit, Image::PLANETS, "Planet Wars alone, with its protocol", 64, 64),
    (Target::Microbit, Image::MICROBIT_BOARD, "micro:bit v1", 256, 16),
    (Target::MicrobitV2, Image::MICROBIT_V2, "micro:bit v2", 320, 56),
    (Target::Pico, Image::PICO, "Pico", 320, 56),
    (Target::Mps2, Image::MPS2, "mps2-an386", 320, 56),
    (Target::Palm, Image::PALM, "Palm, serial", 448, 56),
    (Target::Palm, Image::PALM_SCREEN, "Palm, screen", 448, 464),
];

/// What a C program calls to play a game: start, take a move, think, and show the result.
const PLAYING: [&str; 8] =
    ["pw_init", "pw_move_at", "pw_play", "pw_think", "pw_step", "pw_best", "pw_board", "pw_score"];

/// The same for Planet Wars.
const COMMANDING: [&str; 7] = [
    "pw_bot_init",
    "pw_bot_read",
    "pw_bot_think",
    "pw_bot_step",
    "pw_bot_orders",
    "pw_bot_launch",
    "pw_bot_advance",
];

/// Settings that between them reach every search, policy and oracle.
const WORKOUT: [&str; 4] = [
    "search=tree,oracle=network,playouts=4",
    "search=tree,policy=heavy,oracle=rules,playouts=20",
    "search=lookahead,oracle=network,playouts=4,depth=3",
    "search=lookahead,playouts=8,depth=6,nodes=100",
];

/// The peak stack of a GTP image, over whole games and every command that thinks or prints.
fn gtp_stack(image: &Image) -> Result<u64> {
    let (mut gtp, emulator) = Client::emulated(image, Time::Real)?;
    for settings in WORKOUT {
        gtp.set(settings)?;
        gtp.self_play(1)?;
    }
    let commands = "final_score;final_status_list seki;plyweight-ownership;showboard;printsgf;undo;\
        clear_board;place_free_handicap 12;time_settings 60 0 0;reg_genmove b;printsgf;lz-analyze 1;name";
    for command in commands.split(';') {
        // An analysis answers only when the next line comes.
        gtp.ask(&command.replace("lz-analyze 1", "lz-analyze 1\n"))?;
    }
    for game in BOARD_GAMES.split(',').skip(1) {
        gtp.set(&format!("level=micro,game={game},nodes=500"))?;
        gtp.self_play(1)?;
    }
    gtp.visit_as_a_person("new go 7 white\rhint\rundo\r")?;
    Ok(gtp.finish(emulator, "peak stack")?[0])
}

/// The same for UCI, which has the deepest calls.
fn uci_stack(image: &Image) -> Result<u64> {
    let (mut emulator, mut input, mut output) = Emulator::start(image, Time::Real)?;
    let fen = "r3k2r/1P6/8/8/8/2N1N3/8/R3K2R w KQkq - 0 1";
    let script = format!(
        "position fen {fen} moves Ncd5 O-O\nd\ngo wtime 9000 btime 9000\nposition startpos\ngo\ngo depth 3"
    );
    write!(input, "uci\nsetoption name Level value micro\n{script}\n\x04")?;
    io::copy(&mut output, &mut io::sink())?;
    emulator.wait()?;
    Ok(emulator.figures(["peak stack"])?[0][0])
}

fn serial_stack(image: &Image) -> Result<u64> {
    let planets =
        if image.games.contains(PLANET_WARS) { planets::replay(image, 1, 12)?.1 } else { 0 };
    Ok(gtp_stack(image)?.max(uci_stack(image)?).max(planets))
}

/// What a bare image reports: its peak stack, and the instructions of its longest step.
fn bare_figures(image: &Image) -> Result<[u64; 2]> {
    let (mut emulator, _input, _output) = Emulator::start(image, Time::Instructions)?;
    let report =
        emulator.console.recv_timeout(Duration::from_secs(600)).context("the image hung")?;
    emulator.wait()?;
    let &[stack, step] = report.as_chunks().0 else { bail!("the image's report is cut short") };
    // SysTick runs at 16 MHz.
    let word = |bytes| u64::from(u32::from_le_bytes(bytes));
    Ok([word(stack), word(step) * 125 / 2])
}

/// Prints the tables of docs/measurements.md.
pub fn report(only: Option<Target>) -> Result<()> {
    let (wanted, mut over) = (|target| only.is_none_or(|only| only == target), Vec::new());
    let mut row = |title: &str, figures: String, fits: bool| {
        println!("| {title} | {figures} |");
        over.extend((!fits).then(|| title.to_owned()));
    };
    if IMAGES.iter().any(|image| wanted(image.0)) {
        println!(
            "| Image | Flash | Static RAM | Player from the heap | Peak stack | Longest step | Budgets, KiB |"
        );
        println!("|---|--:|--:|--:|--:|--:|---|");
    }
    for (target, image, title, flash_budget, ram_budget) in
        IMAGES.into_iter().filter(|image| wanted(image.0))
    {
        let (flash, statics) = sections(&image.build()?)?;
        let (heap, [stack, step]) = match target.emulated() {
            _ if image.is_bare() => (0, bare_figures(&image)?),
            _ if image.games == PLANET_WARS => (48 * KIB, [planets::replay(&image, 1, 30)?.1, 0]),
            Ok(emulated) if target == Target::Microbit => (12 * KIB, [serial_stack(&emulated)?, 0]),
            Ok(emulated) if emulated.name == image.name => {
                (48 * KIB, [serial_stack(&emulated)?, 0])
            }
            _ => (48 * KIB, [0, 0]),
        };
        let figures = [flash, statics, heap, stack, step]
            .map(|figure| if figure == 0 { String::new() } else { figure.to_string() });
        let fits = flash <= flash_budget * KIB && statics + heap + stack <= ram_budget * KIB;
        row(title, format!("{} | {flash_budget} and {ram_budget}", figures.join(" | ")), fits);
    }
    if wanted(Target::C) {
        println!(
            "\n| C library, Cortex-M0 | To play a game | Budget, KiB | Every function |\n|---|--:|--:|--:|"
        );
        let all = kit::functions()?;
        let others = ALL_GAMES.split(',').skip(1).map(|game| (game, game, 48));
        for (title, engine, budget) in
            [("go, lookahead", "go,lookahead", 18), ("go", GO_LEVELS, 48)].into_iter().chain(others)
        {
            let (playing, whole) = (
                kit::flash(engine, if engine == PLANET_WARS { &COMMANDING } else { &PLAYING })?,
                kit::flash(engine, &Vec::from_iter(all.iter().map(String::as_str)))?,
            );
            row(title, format!("{playing} | {budget} | {whole}"), playing <= budget * KIB);
        }
    }
    if wanted(Target::Wasm4) || wanted(Target::Web) {
        println!("\n| WebAssembly | Bytes | Peak stack |\n|---|--:|--:|");
    }
    for game in BOARD_GAMES.split(',').filter(|_| wanted(Target::Wasm4)) {
        let (bytes, stack) = (fs::metadata(cart::build(game)?)?.len(), wasm4::play(game, 1)?.stack);
        row(&format!("Cart: {game}"), format!("{bytes} | {stack}"), stack < STACK.len() as u64);
    }
    if wanted(Target::Web) {
        let bytes = fs::metadata(web::build(BOARD_GAMES)?.join("plyweight.wasm"))?.len();
        row("Web module", format!("{bytes} |"), bytes <= 512 * KIB);
    }
    ensure!(over.is_empty(), "over budget: {}", over.join("; "));
    Ok(())
}
