//! The Planet Wars contest's protocol.

use super::{
    host::{Host, Next, Protocol, Sink},
    line::{LOST, Line},
};
use crate::{
    game::Side,
    games::planet_wars::{BadState, Refusal, TURNS, entry},
    player::games::planet_wars::Bot,
    search::Progress,
};
use core::fmt::Write;

/// The longest line, in bytes, without its comment.
const LINE: usize = 200;
/// Units of work between looks at the clock.
const SLICE: u32 = 1024;

/// Plays one game over the contest's text protocol. Drive it as a [`Protocol`].
///
/// ```
/// use plyweight::{Level, host::{Host, Next}, planet_wars::{Bot, Session}};
/// struct Screen(String);
/// impl Host for Screen {
///     fn write(&mut self, text: &str) { self.0.push_str(text) }
///     fn milliseconds(&mut self) -> u32 { 0 }
/// }
/// let (mut memory, mut screen) = ([0; 1024], Screen(String::new()));
/// let mut session = Session::new(Bot::new(&mut memory[..], Level::CLUB, 1)?);
/// for &byte in b"P 0 0 1 50 5\nP 0 2 2 10 1\ngo\n" {
///     session.push(byte);
///     while session.poll(&mut screen)? == Next::Working {}
/// }
/// assert_eq!(screen.0, "0 1 13\ngo\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session<'a> {
    bot: Bot<'a>,
    line: Line<LINE>,
    /// How many lines have been read.
    lines: u32,
    turns: u16,
    stage: Stage,
    /// When this turn's first line came.
    since: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Reading,
    /// After an error, input is skipped up to the state's `go`.
    Skipping,
    Thinking,
    Answering,
}

impl<'a> Session<'a> {
    /// Starts a session at the first turn.
    pub fn new(bot: Bot<'a>) -> Session<'a> {
        Session { bot, line: Line::default(), lines: 0, turns: 0, stage: Stage::Waiting, since: 0 }
    }

    /// Takes a byte of input. Returns `false`, and takes nothing, while a line is waiting to be polled.
    pub fn push(&mut self, byte: u8) -> bool {
        self.line.push(byte)
    }

    /// Says that no more input will come.
    pub fn end_input(&mut self) {
        self.line.end();
    }

    /// Reads a waiting line, searches for one short step, or writes the orders.
    ///
    /// # Errors
    /// A line that is malformed or past a limit, counted from the start of the input. Polled on, the
    /// session gives no orders on that turn, and plays the next as usual.
    pub fn poll(&mut self, host: &mut impl Host) -> Result<Next, BadState> {
        match self.stage {
            Stage::Thinking => {
                self.bot.elapsed(host.milliseconds().wrapping_sub(self.since));
                if self.bot.step(SLICE) == Progress::Done {
                    self.stage = Stage::Answering;
                }
            }
            Stage::Answering => {
                self.bot.orders().for_each(|order| _ = writeln!(Sink(host), "{order}"));
                host.write("go\n");
                (self.stage, self.turns) = (Stage::Waiting, self.turns.saturating_add(1));
            }
            _ if self.line.has_ended() && self.line.text().bytes.is_empty() => {
                let is_cut = core::mem::replace(&mut self.stage, Stage::Waiting) == Stage::Reading;
                let error = BadState { line: self.lines, reason: Refusal::NoGo };
                return if is_cut { Err(error) } else { Ok(Next::Quit) };
            }
            _ if self.line.is_waiting() => {
                self.lines = self.lines.saturating_add(1);
                let result = self.read(host);
                self.line.clear();
                result.map_err(|reason| BadState { line: self.lines, reason })?;
            }
            _ => {}
        }
        let is_busy =
            matches!(self.stage, Stage::Thinking | Stage::Answering) || self.line.is_waiting();
        Ok(if is_busy { Next::Working } else { Next::Idle })
    }

    fn read(&mut self, host: &mut impl Host) -> Result<(), Refusal> {
        let line = self.line.text();
        let text = line.bytes.trim_ascii();
        if text.is_empty() {
            return Ok(());
        } else if self.stage == Stage::Waiting {
            self.bot.state_mut().clear();
            (self.stage, self.since) = (Stage::Reading, host.milliseconds());
        }
        let before = self.stage;
        // The referee waits for an answer to a `go` that lost its last byte too.
        if text.eq_ignore_ascii_case(b"go") || matches!(text, [b'g', .., LOST]) {
            self.stage = Stage::Answering;
            if before == Stage::Reading {
                // If the game runs past the contest's length, its end is unknown.
                let left = TURNS.checked_sub(self.turns).filter(|&left| left > 0).unwrap_or(TURNS);
                self.bot.think(Side::Black, left)?;
                self.stage = Stage::Thinking;
            }
        } else if before == Stage::Reading {
            self.stage = Stage::Skipping;
            line.overlong.map_or(Ok(()), |_| Err(Refusal::LongLine))?;
            self.bot.state_mut().add(entry(text)?)?;
            self.stage = Stage::Reading;
        }
        Ok(())
    }
}

impl Protocol for Session<'_> {
    type Error = BadState;

    fn push(&mut self, byte: u8) -> bool {
        self.push(byte)
    }

    fn end_input(&mut self) {
        self.end_input();
    }

    fn poll(&mut self, host: &mut impl Host) -> Result<Next, BadState> {
        self.poll(host)
    }
}
