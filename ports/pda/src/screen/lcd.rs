//! The 320x320 panel. Drawing goes to a copy, so that no half-drawn frame is seen.

use crate::omap::register;
use core::{convert::Infallible, ops::Range};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};

const SIDE: usize = 320;
/// The first entry of the palette gives the depth.
const SIXTEEN_BITS: u16 = 0x4000;
/// The DMA's control, then the halves of the first and the last address, at every second byte.
const DMA: usize = 0xfffe_db00;
/// Control, then the width less one and the height less one, at every fourth byte.
const CONTROLLER: usize = 0xfffe_c000;
const TFT_ON: u32 = 0x81;

type Pixels = [[u16; SIDE]; SIDE];

#[repr(C, align(32))]
struct Frame {
    palette: [u16; 256],
    pixels: Pixels,
}

pub struct Lcd {
    shown: &'static mut Frame,
    draft: &'static mut Pixels,
    changed: Range<usize>,
}

impl Lcd {
    /// # Safety
    /// Call it once.
    pub unsafe fn start() -> Lcd {
        static mut BUFFERS: (Frame, Pixels) =
            (Frame { palette: [0; _], pixels: [[0; _]; _] }, [[0; _]; _]);
        let buffers = &raw mut BUFFERS;
        // SAFETY: this is the only reference.
        let (shown, draft) = unsafe { &mut *buffers };
        shown.palette[0] = SIXTEEN_BITS;
        let first = &raw const *shown as usize;
        let last = first + size_of::<Frame>() - 2;
        for (place, value) in [0, first, first >> 16, last, last >> 16].into_iter().enumerate() {
            register(DMA + 2 * place).write(value as u16);
        }
        for (offset, value) in [(4, SIDE as u32 - 1), (8, SIDE as u32 - 1), (0, TFT_ON)] {
            register(CONTROLLER + offset).write(value);
        }
        Lcd { shown, draft, changed: 0..SIDE }
    }

    /// Shows the rows that were drawn on.
    pub fn show(&mut self) {
        for row in core::mem::replace(&mut self.changed, Range { start: SIDE, end: 0 }) {
            self.shown.pixels[row] = self.draft[row];
        }
    }
}

impl OriginDimensions for Lcd {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Lcd {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            let (x, y) = (at.x as usize, at.y as usize);
            if x < SIDE && y < SIDE {
                self.draft[y][x] = colour.into_storage();
                self.changed = self.changed.start.min(y)..self.changed.end.max(y + 1);
            }
        }
        Ok(())
    }
}
