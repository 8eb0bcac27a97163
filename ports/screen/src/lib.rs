//! Plyweight's interface for any embedded-graphics display.
//!
//! A port owns the loop: it passes on [`Input`], lets the [`Screen`] think for a slice, draws it,
//! and stores the game when that has changed. The colour type picks the size: `Gray2` is 160x160
//! in the four colours of [`PALETTE`], and `Rgb565` is 320x320.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod board;
mod canvas;
mod figures;
mod menu;
mod pieces;
mod square;
mod table;
mod theme;
mod words;

pub use theme::{PALETTE, Theme};

use board::Shown;
use canvas::Canvas;
use core::{marker::PhantomData, mem};
use embedded_graphics::draw_target::DrawTarget;
use menu::{Choice, Menu};
use plyweight::{Error, GameSession, Player, Progress, Save};
use table::Table;

/// What a person does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Moves the cursor by -1, 0 or 1 to the right, and the same downwards.
    Move(i8, i8),
    /// Presses what the cursor is on.
    Select,
    /// Jumps between the board and the buttons, or leaves the menu.
    Back,
    /// A touch or a click, in pixels from the top left.
    Touch(i32, i32),
}

/// The menu and the game, in colours `C`.
pub struct Screen<'a, C> {
    player: Player<'a>,
    table: Table,
    menu: Option<Menu>,
    /// Whether a game has begun, to which the menu can go back.
    started: bool,
    unsaved: bool,
    stale: bool,
    /// Whether some squares may be still to draw.
    drawing: bool,
    shown: Shown,
    /// The hundredths that the progress bar shows.
    progress: u8,
    colours: PhantomData<C>,
}

impl<'a, C: Theme> Screen<'a, C> {
    /// Opens at the menu. It offers the player's [`games`](Player::games), and the player's own game
    /// and level first.
    pub fn new(mut player: Player<'a>) -> Self {
        let first = player.side_to_move();
        let table = Table::new(GameSession::new(&mut player, first), &player);
        let menu = Menu::new(&player, table.session.you(), false);
        Screen {
            player,
            table,
            menu,
            started: false,
            unsaved: false,
            stale: true,
            drawing: false,
            shown: Shown::NOTHING,
            progress: 0,
            colours: PhantomData,
        }
    }

    /// Goes on from what [`save`](Screen::save) wrote.
    ///
    /// # Errors
    /// The bytes are not a game that this player can take. Nothing has changed then.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let session = GameSession::resume(&mut self.player, Save::open(bytes)?)?;
        self.sit(session);
        Ok(())
    }

    fn sit(&mut self, session: GameSession) {
        self.table = Table::new(session, &self.player);
        (self.menu, self.started, self.stale) = (None, true, true);
        self.shown = Shown::NOTHING;
    }

    /// Writes the game, and returns its length, if it has changed since the last call and fits.
    pub fn save(&mut self, buffer: &mut [u8]) -> Option<usize> {
        mem::take(&mut self.unsaved).then_some(())?;
        self.player.save(self.table.session.tag(&self.player), buffer).ok()
    }

    /// Acts on an input. `noise`, such as a timer's count, seeds a new game.
    pub fn input(&mut self, input: Input, noise: u32) {
        let moves = self.player.record().len();
        match self.menu.as_mut().map(|menu| menu.input::<C>(input)) {
            Some(Some(Choice::Start(setup, level, side))) => {
                if self.player.restart(setup, level).is_ok() {
                    let session = GameSession::seeded(&mut self.player, side, noise);
                    self.sit(session);
                    self.unsaved = true;
                }
            }
            Some(Some(Choice::Resume)) => (self.menu, self.shown) = (None, Shown::NOTHING),
            Some(None) => {}
            None => {
                if self.table.input::<C>(&mut self.player, input).is_break() {
                    self.menu = Menu::new(&self.player, self.table.session.you(), self.started);
                }
            }
        }
        self.unsaved |= moves != self.player.record().len();
        self.stale = true;
    }

    /// Thinks for about `budget` units, as [`Player::step`] counts them.
    pub fn step(&mut self, budget: u32) -> Progress {
        let state = |screen: &Self| (screen.table.session.phase(), screen.player.record().len());
        let before = state(self);
        let progress = self.table.session.step(&mut self.player, budget);
        if state(self) != before {
            self.table.notice(&self.player);
            (self.stale, self.unsaved) = (true, self.unsaved || state(self).1 != before.1);
        }
        progress
    }

    /// Draws some of what has changed, and says whether it drew. A whole board takes a few calls.
    /// The display must keep what was drawn.
    ///
    /// # Errors
    /// The display's.
    pub fn draw<D: DrawTarget<Color = C>>(&mut self, display: &mut D) -> Result<bool, D::Error> {
        let canvas = &mut Canvas(display);
        let done = if self.table.session.is_thinking() {
            self.player.analysis().percent_done()
        } else {
            0
        };
        let (stale, advanced) =
            (mem::take(&mut self.stale), mem::replace(&mut self.progress, done) != done);
        match &self.menu {
            Some(menu) if stale => menu.draw(canvas)?,
            None if stale || advanced || self.drawing => {
                if stale {
                    self.table.draw(canvas, &self.player)?;
                }
                if stale || self.drawing {
                    self.drawing = !self.table.draw_board(canvas, &self.player, &mut self.shown)?;
                }
                table::draw_progress(canvas, done)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The game in progress.
    pub fn player(&self) -> &Player<'a> {
        &self.player
    }
}
