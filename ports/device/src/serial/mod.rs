//! The firmware's main loop: on one serial line, GTP, UCI or Planet Wars for a program, and a prompt for a person.

mod console;
mod inbox;
mod link;
mod planets;
mod terminal;

pub use inbox::{END_OF_INPUT, Inbox};
pub use link::Board;

use crate::{semihosting, stack::Stack};
use core::ops::Range;
use embedded_alloc::LlffHeap;
use link::Link;
use plyweight::{
    GameName, Level, Memory, Player, Setup, gtp::Gtp, host::Next, planet_wars, uci::Uci,
};

/// The longest command, in bytes.
const LINE: usize = 256;
/// Milliseconds of silence after Enter that tell a person from a program.
const PAUSE: u32 = 300;

#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

/// A player that has the whole heap.
///
/// # Safety
/// Call it once. `heap` must be memory that nothing else uses.
#[inline(never)]
pub unsafe fn player(heap: Range<usize>, level: Level) -> Player<'static> {
    // SAFETY: the caller's.
    let memory = unsafe { whole(heap) };
    let game = *defmt::unwrap!(GameName::BUILT.first());
    defmt::unwrap!(Player::start(memory, Setup::new(game), level, 0))
}

/// # Safety
/// As for [`player`].
#[inline(always)]
unsafe fn whole(heap: Range<usize>) -> Memory<'static> {
    let start = heap.start.next_multiple_of(8);
    // SAFETY: the caller vouches for the memory, and nothing has been allocated.
    unsafe { HEAP.init(start, heap.end - start) };
    let memory = defmt::unwrap!(Memory::allocate(HEAP.free()));
    defmt::info!("heap in use {=usize} bytes", HEAP.used());
    memory
}

/// Serves one connection after another. An emulator exits after the first.
///
/// # Safety
/// As for [`player`].
#[inline(always)]
pub unsafe fn serve<B: Board>(board: B, heap: Range<usize>, stack: Stack, level: Level) -> ! {
    let link = &mut Link::new(board);
    if GameName::BUILT.is_empty() {
        // SAFETY: the caller's.
        let mut memory = unsafe { whole(heap) };
        loop {
            planets::speak(memory.reborrow(), Level::POCKET, link, b"");
            hang_up(link, &stack);
        }
    }
    // SAFETY: the caller's.
    let gtp = &mut unsafe { engine(heap, level) };
    loop {
        let mut opener = terminal::Line::new();
        loop {
            let caller = speak_gtp(gtp, link, &opener);
            gtp.hang_up();
            let next = match caller {
                Caller::Person => console::converse(gtp.player_mut(), link),
                Caller::Chess if GameName::Atomic.is_built() => speak_uci(gtp.player_mut(), link),
                Caller::Planets if planet_wars::IS_BUILT => {
                    let level = gtp.player_mut().level();
                    planets::speak(gtp.player_mut().lend().into(), level, link, b"P ");
                    None
                }
                _ => None,
            };
            let Some(command) = next else { break };
            opener = command;
        }
        // UCI sets clocks too.
        gtp.hang_up();
        hang_up(link, &stack);
    }
}

fn hang_up<B: Board>(link: &mut Link<B>, stack: &Stack) {
    link.board.show_thinking(false);
    link.board.reconnect();
    defmt::info!("peak stack {=u32} bytes", stack.peak());
    defmt::info!("heap in use {=usize} bytes", HEAP.used());
    if cfg!(feature = "emulator") {
        link.board.flush();
        semihosting::exit(0)
    }
}

/// Not inlined, so that its temporaries do not stay on the stack.
#[inline(never)]
unsafe fn engine(heap: Range<usize>, level: Level) -> Gtp<'static, LINE> {
    // SAFETY: the caller's.
    Gtp::new(unsafe { player(heap, level) })
}

enum Caller {
    Gone,
    Person,
    Chess,
    Planets,
}

/// A terminal's Enter is a carriage return alone, or else an empty line before any command.
fn speak_gtp<B: Board>(gtp: &mut Gtp<'_, LINE>, link: &mut Link<B>, opener: &str) -> Caller {
    let mut given = opener.bytes();
    // The line's last four bytes.
    let mut tail = 0u32;
    let (mut busy_since, mut last, mut has_spoken) = (None, 0, false);
    loop {
        let now = link.board.ticks();
        let next = gtp.poll(link);
        if link.is_over(next) {
            return Caller::Gone;
        } else if next == Next::Working {
            busy_since = busy_since.or(Some(now));
            continue;
        }
        busy_since.take().inspect(|&since| log_answer(link, since));
        // A poll for each byte would be too slow for the serial line, so this reads a whole line.
        loop {
            let byte = if let Some(byte) = given.next() {
                byte
            } else if last == b'\r' || last == b'\n' && !has_spoken {
                let Some(byte) = link.receive_within(PAUSE) else { return Caller::Person };
                byte
            } else {
                let Some(byte) = link.receive_for(next) else { break };
                byte
            };
            let ends_line = matches!(byte, b'\r' | b'\n');
            if GameName::Atomic.is_built() && ends_line && tail == u32::from_be_bytes(*b"\0uci") {
                return Caller::Chess;
            }
            if planet_wars::IS_BUILT && byte == b' ' && tail == u32::from(b'P') {
                return Caller::Planets;
            }
            tail = if ends_line { 0 } else { tail << 8 | u32::from(byte) };
            (last, has_spoken) = (byte, has_spoken || byte > b' ');
            match byte {
                END_OF_INPUT if link.board.has_hung_up() => return Caller::Gone,
                END_OF_INPUT => gtp.end_input(),
                _ => _ = gtp.push(byte),
            }
            if matches!(byte, b'\n' | END_OF_INPUT) {
                break;
            }
        }
    }
}

/// Speaks UCI, from just after `uci` to `quit`. No other command follows.
#[inline(never)]
fn speak_uci<B: Board>(player: &mut Player<'_>, link: &mut Link<B>) -> Option<terminal::Line> {
    let mut uci = Uci::new(player);
    b"uci\n".iter().for_each(|&byte| _ = uci.push(byte));
    // A byte that came after a move, which must be polled first.
    let mut refused = None;
    'connection: loop {
        let next = uci.poll(player, link);
        if link.is_over(next) {
            break;
        }
        while next != Next::Working
            && let Some(byte) = refused.take().or_else(|| link.receive_for(next))
        {
            match byte {
                END_OF_INPUT if link.board.has_hung_up() => break 'connection,
                END_OF_INPUT => uci.end_input(),
                _ => refused = (!uci.push(byte)).then_some(byte),
            }
            if refused.is_some() || matches!(byte, b'\r' | b'\n' | END_OF_INPUT) {
                break;
            }
        }
    }
    uci.hang_up(player);
    None
}

fn log_answer<B: Board>(link: &mut Link<B>, since: u32) {
    let spent = link.board.ticks().wrapping_sub(since) / B::TICKS_A_MICROSECOND;
    defmt::info!("answered in {=u32} us", spent);
}
