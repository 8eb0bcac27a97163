//! What WASM-4 gives a cart: a screen, a pad, a mouse and a disk.

use core::{convert::Infallible, ptr::with_exposed_provenance_mut as at};
use embedded_graphics::{pixelcolor::Gray2, prelude::*, primitives::Rectangle};

const PALETTE: usize = 0x04;
const GAMEPAD: usize = 0x16;
const MOUSE: usize = 0x1a;
const MOUSE_BUTTONS: usize = 0x1e;
const FLAGS: usize = 0x1f;
const KEEP_FRAMEBUFFER: u8 = 1;
const FRAMEBUFFER: usize = 0xa0;
const SIDE: u32 = 160;
pub const DISK: usize = 1024;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn diskr(to: *mut u8, length: usize) -> usize;
    fn diskw(from: *const u8, length: usize) -> usize;
}

pub fn read<T>(address: usize) -> T {
    // SAFETY: callers pass the runtime's registers, or the data before anything has read it.
    unsafe { at::<T>(address).read_volatile() }
}

pub fn write<T>(address: usize, value: T) {
    // SAFETY: as for `read`.
    unsafe { at::<T>(address).write_volatile(value) }
}

pub fn start(palette: [u32; 4]) {
    write(PALETTE, palette);
    write(FLAGS, KEEP_FRAMEBUFFER);
}

/// From bit 0: X, Z, two unused, left, right, up, down, and the mouse's left button.
pub fn buttons() -> u16 {
    u16::from(read::<u8>(GAMEPAD)) | u16::from(read::<u8>(MOUSE_BUTTONS) & 1) << 8
}

pub fn mouse() -> [i32; 2] {
    read::<[i16; 2]>(MOUSE).map(i32::from)
}

pub fn load(buffer: &mut [u8; DISK]) -> &[u8] {
    // SAFETY: it writes no more than the buffer's length.
    let length = unsafe { diskr(buffer.as_mut_ptr(), DISK) };
    &buffer[..length.min(DISK)]
}

pub fn store(bytes: &[u8]) {
    // SAFETY: it only reads the slice.
    unsafe { diskw(bytes.as_ptr(), bytes.len()) };
}

/// Four pixels a byte, from the low bits.
pub struct Framebuffer;

impl OriginDimensions for Framebuffer {
    fn size(&self) -> Size {
        Size::new_equal(SIDE)
    }
}

impl DrawTarget for Framebuffer {
    type Color = Gray2;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray2>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|Pixel(at, colour)| set(at.x, at.y, colour));
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Gray2>>(
        &mut self,
        area: &Rectangle,
        colours: I,
    ) -> Result<(), Infallible> {
        let (Point { x: left, y: top }, mut colours) = (area.top_left, colours.into_iter());
        for y in top..top + area.size.height as i32 {
            for x in left..left + area.size.width as i32 {
                let Some(colour) = colours.next() else { return Ok(()) };
                set(x, y, colour);
            }
        }
        Ok(())
    }
}

fn set(x: i32, y: i32, colour: Gray2) {
    let (x, y) = (x as u32, y as u32);
    if x < SIDE && y < SIDE {
        let (address, shift) = (FRAMEBUFFER + (y * SIDE + x) as usize / 4, x % 4 * 2);
        write(address, read::<u8>(address) & !(3 << shift) | colour.luma() << shift);
    }
}
