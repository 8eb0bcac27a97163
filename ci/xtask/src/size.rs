//! Flash, static RAM and peak stack, against their budgets.

use crate::{
    emulator::{Emulator, Time},
    firmware::{Image, Target},
    gtp::Client,
};
use anyhow::{Context, Result, bail, ensure};
use object::{Object, ObjectSection, SectionFlags, SectionKind, elf};
use std::time::Duration;

const KIB: u64 = 1024;

/// An image, what it is, and its budgets in bytes: flash, then RAM with the stack.
const BUDGETS: [(Image, &str, u64, u64); 5] = [
    (Image::LOOKAHEAD, "9x9 lookahead, the player alone", 16 * KIB, 6 * KIB),
    (Image::LOOKAHEAD_19, "19x19 lookahead, the player alone", 48 * KIB, 24 * KIB),
    (Image::MICRO, "`micro`, the player alone", 48 * KIB, 16 * KIB),
    (Image::MICROBIT, "micro:bit firmware: GTP, 9x9, `micro`", 96 * KIB, 16 * KIB),
    (Image::PALM, "Palm firmware: GTP, 19x19, `pocket`", 192 * KIB, 52 * KIB),
];

/// Settings that between them reach every search, policy and oracle.
const WORKOUT: [&str; 4] = [
    "search=tree,oracle=network,playouts=4",
    "search=tree,policy=heavy,oracle=rules,playouts=20",
    "search=lookahead,oracle=network,playouts=4,depth=3",
    "search=lookahead,playouts=8,depth=6,nodes=100",
];

/// The bytes of flash and of static RAM.
pub fn sections(image: &Image) -> Result<(u64, u64)> {
    let bytes = std::fs::read(image.build()?)?;
    let (mut flash, mut ram) = (0, 0);
    for section in object::File::parse(&*bytes)?.sections() {
        let SectionFlags::Elf { sh_flags } = section.flags() else { continue };
        let has = |flag: u32| sh_flags & u64::from(flag) != 0;
        if has(elf::SHF_ALLOC) {
            flash += section.size() * u64::from(section.kind() != SectionKind::UninitializedData);
            ram += section.size() * u64::from(has(elf::SHF_WRITE));
        }
    }
    Ok((flash, ram))
}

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
    Ok(gtp.finish(emulator, "peak stack")?[0])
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

/// Prints the table of docs/measurements.md.
pub fn report(only: Option<Target>) -> Result<()> {
    println!(
        "| Image | Flash | Static RAM | Player from the heap | Peak stack | All RAM | Budgets |"
    );
    println!("|---|--:|--:|--:|--:|--:|---|");
    let (mut over, mut notes) = (Vec::new(), Vec::new());
    for (image, title, flash_budget, ram_budget) in BUDGETS {
        if only.is_some_and(|target| target != image.target) {
            continue;
        }
        let (flash, statics) = sections(&image)?;
        let (heap, stack) = if image.speaks_gtp() {
            (if image.target == Target::Palm { 48 * KIB } else { 12 * KIB }, gtp_stack(&image)?)
        } else {
            let [stack, step] = bare_figures(&image)?;
            notes.push(format!("{title}: the longest `step(1)` took {step} instructions."));
            (0, stack)
        };
        let (ram, budgets) = (
            statics + heap + stack,
            format!("{} and {} KiB", flash_budget / KIB, ram_budget / KIB),
        );
        println!("| {title} | {flash} | {statics} | {heap} | {stack} | {ram} | {budgets} |");
        over.extend((flash > flash_budget || ram > ram_budget).then_some(image.name));
    }
    println!("\n{}", notes.join("\n"));
    ensure!(over.is_empty(), "over budget: {}", over.join(", "));
    Ok(())
}
