//! Drawing on a grid of 160x160, whatever the display's scale.

use crate::theme::{Ink, Theme};
use embedded_graphics::{
    image::GetPixel, pixelcolor::BinaryColor, prelude::*, primitives::Rectangle,
};

pub const SIDE: i32 = 160;

/// Left, top, width and height.
#[derive(Clone, Copy)]
pub struct Area(pub i32, pub i32, pub i32, pub i32);

impl Area {
    /// Whether it holds a pixel of the display.
    pub fn holds<C: Theme>(self, x: i32, y: i32) -> bool {
        let Area(left, top, width, height) = self;
        let within = |at, from, length| (from * C::SCALE..(from + length) * C::SCALE).contains(&at);
        within(x, left, width) && within(y, top, height)
    }
}

pub type Drawn<D> = Result<(), <D as DrawTarget>::Error>;

pub struct Canvas<'a, D>(pub &'a mut D);

impl<C: Theme, D: DrawTarget<Color = C>> Canvas<'_, D> {
    #[inline(never)]
    pub fn fill(&mut self, Area(left, top, width, height): Area, ink: Ink) -> Drawn<D> {
        let size = Size::new(width as u32, height as u32) * C::SCALE as u32;
        self.0.fill_solid(&Rectangle::new(Point::new(left, top) * C::SCALE, size), C::ink(ink))
    }

    /// Fills an area, leaving out its corner pixels so that it looks rounded.
    #[inline(never)]
    pub fn tile(&mut self, Area(left, top, width, height): Area, ink: Ink) -> Drawn<D> {
        self.fill(Area(left + 1, top, width - 2, height), ink)?;
        self.fill(Area(left, top + 1, width, height - 2), ink)
    }

    pub fn button(&mut self, area: Area, label: &[u8], focused: bool) -> Drawn<D> {
        self.tile(area, if focused { Ink::Accent } else { Ink::Panel })?;
        self.label(area, label, if focused { Ink::Page } else { Ink::Text })
    }

    /// Draws ASCII text centred in an area.
    pub fn label(&mut self, area: Area, text: &[u8], ink: Ink) -> Drawn<D> {
        self.zoomed_label(area, text, ink, 1)
    }

    #[inline(never)]
    pub fn zoomed_label(&mut self, area: Area, text: &[u8], ink: Ink, zoom: i32) -> Drawn<D> {
        let (Area(left, top, width, height), letter) = (area, Point::zero() + C::LETTER);
        let middle = Point::new(2 * left + width, 2 * top + height) * C::SCALE;
        let size = Point::new(letter.x * text.len() as i32, letter.y);
        let origin = (middle - size * zoom + Point::new(1, 1)) / 2;
        for count in 0..size.x * size.y {
            let at = Point::new(count % size.x, count / size.x);
            if is_inked::<C>(text[(at.x / letter.x) as usize], at.x % letter.x, at.y) {
                let square = Rectangle::new(origin + at * zoom, Size::new_equal(zoom as u32));
                self.0.fill_solid(&square, C::ink(ink))?;
            }
        }
        Ok(())
    }

    /// Fills a square, given in display pixels. `paint` gets each pixel's offset from the centre.
    #[inline(never)]
    pub fn paint(&mut self, corner: Point, side: i32, paint: &dyn Fn(i32, i32) -> C) -> Drawn<D> {
        for y in 0..side {
            let row = Rectangle::new(corner + Point::new(0, y), Size::new(side as u32, 1));
            self.0.fill_contiguous(&row, (0..side).map(|x| paint(x - side / 2, y - side / 2)))?;
        }
        Ok(())
    }
}

/// Whether a pixel of an ASCII letter is set.
pub fn is_inked<C: Theme>(letter: u8, x: i32, y: i32) -> bool {
    // The font is a sheet of sixteen letters a row, from the space on.
    let (place, size) = (i32::from(letter) - 32, Point::zero() + C::LETTER);
    let on_sheet = Point::new(place % 16 * size.x + x, place / 16 * size.y + y);
    (0..size.x).contains(&x)
        && (0..size.y).contains(&y)
        && C::SHEET.pixel(on_sheet).is_some_and(BinaryColor::is_on)
}
