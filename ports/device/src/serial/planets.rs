//! Planet Wars on the serial line.

use super::{
    END_OF_INPUT,
    link::{Board, Link},
    log_answer,
    terminal::Terminal,
};
use core::fmt::Display;
use plyweight::{
    Level, Memory,
    host::Next,
    planet_wars::{Bot, Session},
};

/// Plays one game, to the end of the input. `opener` is what has been read of it.
#[inline(never)]
pub fn speak<B: Board>(memory: Memory<'_>, level: Level, link: &mut Link<B>, opener: &[u8]) {
    let mut session = match Bot::new(memory, level.or_less(), 0) {
        Ok(bot) => Session::new(bot),
        Err(error) => return complain(link, &error),
    };
    opener.iter().for_each(|&byte| _ = session.push(byte));
    let mut busy_since = None;
    loop {
        let now = link.board.ticks();
        match session.poll(link) {
            Ok(next) if link.is_over(next) => return,
            Ok(Next::Working) => busy_since = busy_since.or(Some(now)),
            Ok(_) => {
                busy_since.take().inspect(|&since| log_answer(link, since));
                match link.receive() {
                    END_OF_INPUT if link.board.has_hung_up() => return,
                    END_OF_INPUT => session.end_input(),
                    byte => _ = session.push(byte),
                }
            }
            Err(error) => complain(link, &error),
        }
    }
}

fn complain<B: Board>(link: &mut Link<B>, error: &dyn Display) {
    Terminal::new(link).say(format_args!("# error: {error}\n"));
}
