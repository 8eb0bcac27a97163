//! The page for a game in progress: a status line, the board, the two players and the buttons.

use crate::{
    Input,
    board::{self, Geometry, Marks, Shown},
    canvas::{Area, Canvas, Drawn, SIDE},
    pieces,
    text_line::TextLine,
    theme::{Ink, Theme},
};
use core::ops::ControlFlow;
use embedded_graphics::prelude::*;
use plyweight::{
    Error, GameName, GameSession, Illegal, Outcome, Phase, Piece, Player, Setup, Side, Square,
};

#[derive(Clone, Copy)]
enum Button {
    Pass,
    Undo,
    Hint,
    Menu,
    Dispute,
    Queen,
    Rook,
    Bishop,
    Knight,
}

const BUTTON_LABELS: [&str; 9] =
    ["Pass", "Undo", "Hint", "Menu", "Dispute", "Queen", "Rook", "Bishop", "Knight"];

pub struct GamePage {
    pub session: GameSession,
    /// Columns and rows.
    size: (u8, u8),
    game: Setup,
    cursor: Square,
    /// The piece that is about to move.
    chosen: Option<Square>,
    /// The chosen pawn's destination, while the person picks the piece to promote it to.
    promoting: Option<Square>,
    /// Whether the cursor is drawn. A touch hides it, unless the touch needs confirming.
    shows_cursor: bool,
    /// The button that the cursor is on, if it has left the board.
    button: Option<u8>,
    /// Why the last input did nothing.
    refusal: Option<&'static str>,
}

impl GamePage {
    pub fn new(session: GameSession, player: &Player<'_>) -> GamePage {
        let (game, size) =
            (player.setup().unwrap_or(Setup::new(GameName::Custom)), player.board().size());
        let cursor = Square { column: size.0 / 2, row: size.1 / 2 };
        GamePage {
            session,
            size,
            game,
            cursor,
            chosen: None,
            promoting: None,
            shows_cursor: true,
            button: None,
            refusal: None,
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.session.phase(), Phase::Over(_) | Phase::Resigned(_))
    }

    fn is_promoting(&self) -> bool {
        self.game.game.is(GameName::Atomic) && self.promoting.is_some()
    }

    fn is_flipped(&self) -> bool {
        self.game.game.is(GameName::Atomic) && self.session.you() == Side::Black
    }

    fn can_pass(&self, player: &Player<'_>) -> bool {
        let is_legal = |pass| player.check(pass).is_ok();
        self.game.info().has_free_pass
            || self.game.game.is(GameName::Custom)
                && player.board().move_between(None, None).is_some_and(is_legal)
    }

    fn buttons(&self, player: &Player<'_>) -> &'static [Button] {
        use Button::*;
        match self.is_over() {
            _ if self.is_promoting() => &[Queen, Rook, Bishop, Knight],
            true if self.session.can_dispute(player) => &[Dispute, Undo, Menu],
            true => &[Undo, Menu],
            false if self.can_pass(player) => &[Pass, Undo, Hint, Menu],
            false => &[Undo, Hint, Menu],
        }
    }

    /// Updates the page after a search has ended.
    pub fn search_ended(&mut self, player: &Player<'_>) {
        self.refusal = None;
        self.chosen = self.chosen.filter(|&at| {
            self.game.info().moves_pieces
                && player.board().cell(at).piece == Some(self.session.you())
        });
        if self.is_over() {
            self.button = Some(self.buttons(player).len() as u8 - 1);
        }
    }

    /// Breaks if the person asks for the menu.
    pub fn input<C: Theme>(&mut self, player: &mut Player<'_>, input: Input) -> ControlFlow<()> {
        let (buttons, was_shown) =
            (self.buttons(player), self.shows_cursor && self.button.is_none());
        let last_button = buttons.len() as u8 - 1;
        let (last_column, last_row) =
            (self.size.0.saturating_sub(1), self.size.1.saturating_sub(1));
        (self.refusal, self.shows_cursor) = (None, true);
        match (input, self.button) {
            (Input::Back, None) => self.button = Some(0),
            (Input::Back, Some(_)) | (Input::Move(_, ..=-1), Some(_)) => self.button = None,
            (Input::Move(across, _), Some(button)) => {
                self.button = Some(button.saturating_add_signed(across).min(last_button));
            }
            (Input::Move(_, 1..), None) if self.cursor.row == last_row => self.button = Some(0),
            (Input::Move(across, down), None) => {
                let moved = |line: u8, by| line.saturating_add_signed(by);
                self.cursor = Square {
                    column: moved(self.cursor.column, across).min(last_column),
                    row: moved(self.cursor.row, down).min(last_row),
                };
            }
            (Input::Select, None) => self.put(player, Some(self.cursor)),
            (Input::Select, Some(button)) => {
                return self.press(player, buttons[usize::from(button.min(last_button))]);
            }
            (Input::Touch(x, y), _) => {
                let (grid, count) = (Geometry::new::<C>(self.size), buttons.len());
                (self.shows_cursor, self.button) = (false, None);
                if let Some(place) =
                    (0..count).find(|&place| button_area(place, count).holds::<C>(x, y))
                {
                    return self.press(player, buttons[place]);
                } else if let Some(square) = grid.square_at(x, y) {
                    if grid.is_fine::<C>()
                        && !(was_shown && square == self.cursor)
                        && !self.is_over()
                    {
                        (self.shows_cursor, self.refusal) = (true, Some("Tap it again to play"));
                    } else {
                        self.put(player, Some(square));
                    }
                    self.cursor = square;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn press(&mut self, player: &mut Player<'_>, button: Button) -> ControlFlow<()> {
        match button {
            Button::Pass => self.put(player, None),
            Button::Undo => self.refusal = self.session.undo(player).err().map(explain),
            Button::Hint => self.session.ask_hint(player),
            Button::Dispute => {
                self.session.dispute(player);
                self.refusal = Some("Play on to settle it");
            }
            Button::Menu => return ControlFlow::Break(()),
            _ if self.is_promoting() => {
                let piece = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight]
                    [button as usize - Button::Queen as usize];
                let (wanted, mut found) =
                    (Some((self.chosen, self.promoting.take(), Some(piece))), None);
                player.legal_moves(|mv| {
                    let info = player
                        .board()
                        .move_info(mv)
                        .map(|info| (info.from, info.to, info.promotion));
                    found = found.or((info == wanted).then_some(mv));
                });
                self.refusal =
                    found.and_then(|mv| self.session.play(player, mv).err()).map(explain);
            }
            _ => {}
        }
        (self.button, self.chosen) = (None, None);
        ControlFlow::Continue(())
    }

    fn put(&mut self, player: &mut Player<'_>, to: Option<Square>) {
        let (from, to) =
            (self.chosen.take(), to.map(|place| board::turned(place, self.is_flipped())));
        self.promoting = None;
        // In a custom game that moves pieces, a side may also drop one or move onto its own.
        let is_legal = self.game.game.is(GameName::Custom)
            && player.board().move_between(from, to).is_some_and(|mv| player.check(mv).is_ok());
        let is_choosing = self.game.info().moves_pieces && !is_legal;
        if is_choosing
            && to.is_some_and(|to| player.board().cell(to).piece == Some(self.session.you()))
        {
            self.chosen = to.filter(|_| to != from && !self.is_over());
        } else if is_choosing && from.is_none() && to.is_some() && !self.is_over() {
            self.refusal = Some("Choose one of your pieces");
        } else if !self.is_over() {
            let Some(mv) = player.board().move_between(from.filter(|_| to.is_some()), to) else {
                self.refusal = Some(explain(Illegal::NoSuchMove.into()));
                return;
            };
            let promotes = self.game.game.is(GameName::Atomic)
                && player.board().move_info(mv).is_some_and(|mv| mv.promotion.is_some());
            if promotes && player.check(mv).is_ok() {
                (self.chosen, self.promoting, self.button) = (from, to, Some(0));
            } else {
                self.refusal = self.session.play(player, mv).err().map(explain);
            }
        }
    }

    fn status(&self, player: &Player<'_>) -> TextLine {
        let (you, name) =
            (self.session.you(), |mv| player.board().move_text(mv).unwrap_or_default());
        let theirs = player
            .board()
            .last_move_info()
            .filter(|last| last.side != you)
            .and(player.record().last());
        match (self.session.phase(), self.session.hint(), theirs) {
            _ if self.size.0 == 0 => TextLine::new("This game has no board"),
            _ if self.is_promoting() => TextLine::new("Promote it to"),
            (Phase::Yours, Some(hint), _) => *TextLine::new("Try ").add(&name(hint)),
            (Phase::Yours, _, Some(&mv)) => {
                *TextLine::new((!you).name()).add(": ").add(&name(mv)).add(". Your move")
            }
            (Phase::Yours, ..)
                if !self.game.info().has_free_pass && player.board().last_move_info().is_some() =>
            {
                if self.game.game.is(GameName::Custom) {
                    return TextLine::new("Your move again");
                }
                *TextLine::new((!you).name()).add(" cannot move")
            }
            (Phase::Yours, ..) => TextLine::new("Your move"),
            (Phase::Counting, ..) => TextLine::new("Counting..."),
            (Phase::Over(Outcome::Draw), ..) => TextLine::new("A draw"),
            (Phase::Over(Outcome::Win(side)), ..) => {
                let mut line = if side == you {
                    TextLine::new("You win")
                } else {
                    *TextLine::new(side.name()).add(" wins")
                };
                if let Some(halves @ 1..) = player.board().lead().map(i16::unsigned_abs) {
                    line.add(" by ").number(halves / 2).add(if halves % 2 == 1 {
                        ".5"
                    } else {
                        ""
                    });
                }
                line
            }
            _ => TextLine::new("Thinking..."),
        }
    }

    /// Returns whether the board is up to date.
    pub fn draw_board<C: Theme, D: DrawTarget<Color = C>>(
        &self,
        canvas: &mut Canvas<'_, D>,
        player: &Player<'_>,
        shown: &mut Shown,
    ) -> Result<bool, D::Error> {
        let marks = Marks {
            game: self.game.game,
            moves_pieces: self.game.info().moves_pieces,
            flipped: self.is_flipped(),
            openings: matches!(self.session.phase(), Phase::Yours | Phase::Hinting),
            cursor: Some(self.cursor).filter(|_| self.shows_cursor && self.button.is_none()),
            hint: self.session.hint().and_then(|mv| player.board().move_info(mv)),
            chosen: self.chosen,
            owners: self.is_over(),
        };
        Geometry::new::<C>(self.size).draw(canvas, player, marks, shown)
    }

    /// Draws everything but the board.
    pub fn draw<C: Theme, D: DrawTarget<Color = C>>(
        &self,
        canvas: &mut Canvas<'_, D>,
        player: &Player<'_>,
    ) -> Drawn<D> {
        let Area(_, top, width, height) = board::AREA;
        for area in [
            Area(0, 0, SIDE, top),
            Area(width, top, SIDE - width, height),
            Area(0, top + height, SIDE, 16),
        ] {
            canvas.fill(area, Ink::Page)?;
        }
        let status = self.refusal.map_or_else(|| self.status(player), TextLine::new);
        let ink = if self.refusal.is_some() || self.is_over() { Ink::Accent } else { Ink::Text };
        canvas.label(Area(0, 0, SIDE, 12), status.text(), ink)?;

        let you = self.session.you();
        self.draw_side(canvas, player, !you, top)?;
        self.draw_side(canvas, player, you, top + height - 50)?;

        let buttons = self.buttons(player);
        for (place, &button) in buttons.iter().enumerate() {
            let focused = self.button == Some(place as u8);
            canvas.button(
                button_area(place, buttons.len()),
                BUTTON_LABELS[button as usize].as_bytes(),
                focused,
            )?;
        }
        Ok(())
    }

    /// Draws a side's name, stone and tally, with a frame when it is to move.
    fn draw_side<C: Theme, D: DrawTarget<Color = C>>(
        &self,
        canvas: &mut Canvas<'_, D>,
        player: &Player<'_>,
        side: Side,
        top: i32,
    ) -> Drawn<D> {
        let to_move = player.side_to_move() == side && !self.is_over();
        canvas.tile(Area(132, top, 27, 50), if to_move { Ink::Text } else { Ink::Panel })?;
        canvas.tile(Area(133, top + 1, 25, 48), Ink::Panel)?;
        canvas.label(
            Area(133, top + 3, 25, 12),
            if side == self.session.you() { b"You" } else { b"CPU" },
            Ink::Text,
        )?;
        canvas.tile(Area(136, top + 16, 19, 19), Ink::Wood)?;
        let stone = |x, y| pieces::stone(C::ink(Ink::Wood), side, 14 * C::SCALE - 1, x, y);
        canvas.paint(Point::new(137, top + 17) * C::SCALE, 17 * C::SCALE, &stone)?;
        canvas.label(
            Area(133, top + 36, 25, 12),
            TextLine::default().number(player.board().tally(side)).text(),
            Ink::Text,
        )
    }
}

pub fn draw_progress<C: Theme, D: DrawTarget<Color = C>>(
    canvas: &mut Canvas<'_, D>,
    percent: u8,
) -> Drawn<D> {
    let length = i32::from(percent) * SIDE / 100;
    canvas.fill(Area(0, 12, length, 1), Ink::Text)?;
    canvas.fill(Area(length, 12, SIDE - length, 1), Ink::Page)
}

fn button_area(place: usize, count: usize) -> Area {
    let width = SIDE / count as i32;
    Area(place as i32 * width + 1, 146, width - 2, 13)
}

fn explain(error: Error) -> &'static str {
    match error {
        Error::Illegal(Illegal::Occupied) => "That is taken",
        Error::Illegal(Illegal::Suicide) => "No liberty there",
        Error::Illegal(Illegal::Ko | Illegal::Repetition) => "Ko: play elsewhere first",
        Error::Illegal(Illegal::OutOfTurn) => "Still thinking...",
        Error::Illegal(Illegal::Check) if GameName::Atomic.is_built() => "Your king is in check",
        Error::Illegal(Illegal::DestroysKing) if GameName::Atomic.is_built() => {
            "Your king would explode"
        }
        Error::NothingToUndo => "Nothing to undo",
        _ => "Not a legal move",
    }
}
