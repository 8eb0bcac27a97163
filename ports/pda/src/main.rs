//! The Palm Tungsten|E as QEMU models it: an OMAP310 with an ARMv4T core, and GTP on its first
//! UART. A real one would also need its clocks and its UART set up.

#![no_std]
#![no_main]

use core::arch::global_asm;
use device::{gtp::Board, stack::Stack};

const UART_DATA: Register<u8> = Register(0xfffb_0000_usize as _);
const UART_INTERRUPTS: Register<u8> = Register(0xfffb_0004_usize as _);
const UART_STATUS: Register<u8> = Register(0xfffb_0014_usize as _);
const RECEIVED: u8 = 1;
const CAN_SEND: u8 = 1 << 5;

const TIMER_CONTROL: Register<u32> = Register(0xfffe_c500_usize as _);
const TIMER_RELOAD: Register<u32> = Register(0xfffe_c504_usize as _);
/// It counts down.
const TIMER_VALUE: Register<u32> = Register(0xfffe_c508_usize as _);
/// Clock on, reload at zero, start.
const RUN: u32 = 0x23;

const IDLE_CONTROL: Register<u16> = Register(0xfffe_ce04_usize as _);
/// Stops the core until an interrupt is raised.
const IDLE_NOW: u16 = 1 << 11;

/// The two interrupt controllers, and the line of each that leads from the UART to the core.
const WAKE_PATH: [(usize, u32); 2] = [(0xfffe_0000, 14), (0xfffe_cb00, 0)];
const PENDING: usize = 0;
const MASK: usize = 4;
const ACKNOWLEDGE: usize = 0x18;

/// A device register. Only valid addresses are put in one, and none is tied to other memory.
#[derive(Clone, Copy)]
struct Register<T>(*mut T);

impl<T> Register<T> {
    fn read(self) -> T {
        // SAFETY: see the type.
        unsafe { self.0.read_volatile() }
    }

    fn write(self, value: T) {
        // SAFETY: see the type.
        unsafe { self.0.write_volatile(value) }
    }
}

struct Palm;

impl Board for Palm {
    const TICKS_A_MICROSECOND: u32 = 6;

    fn ticks(&mut self) -> u32 {
        !TIMER_VALUE.read()
    }

    fn send(&mut self, byte: u8) {
        while UART_STATUS.read() & CAN_SEND == 0 {}
        UART_DATA.write(byte);
    }

    fn receive(&mut self) -> Option<u8> {
        (UART_STATUS.read() & RECEIVED != 0).then(|| UART_DATA.read())
    }

    // The core keeps interrupts masked, so a byte wakes it and runs no handler.
    fn wait(&mut self) {
        for (base, line) in WAKE_PATH {
            for (offset, value) in [(PENDING, 0), (MASK, !(1 << line)), (ACKNOWLEDGE, 1u32)] {
                Register((base + offset) as *mut u32).write(value);
            }
        }
        if UART_STATUS.read() & RECEIVED == 0 {
            IDLE_CONTROL.write(IDLE_CONTROL.read() | IDLE_NOW);
        }
    }
}

struct NeverInterrupted;
critical_section::set_impl!(NeverInterrupted);

// SAFETY: there is one core, and its interrupts stay masked from reset on.
unsafe impl critical_section::Impl for NeverInterrupted {
    unsafe fn acquire() {}

    unsafe fn release((): ()) {}
}

unsafe extern "C" {
    static mut _heap_start: u32;
    static mut _stack_bottom: u32;
    static mut _stack_top: u32;
}

global_asm!(
    ".section .text.start, \"ax\"",
    ".global _start",
    "_start:",
    "ldr sp, =_stack_top",
    "b {main}",
    main = sym main,
);

extern "C" fn main() -> ! {
    let (heap, bottom, top) = (&raw mut _heap_start, &raw mut _stack_bottom, &raw mut _stack_top);
    // SAFETY: palm.x sets this stretch aside, and `_start` put the stack there.
    let stack = unsafe { Stack::paint(bottom..top) };
    TIMER_RELOAD.write(u32::MAX);
    TIMER_CONTROL.write(RUN);
    UART_INTERRUPTS.write(RECEIVED);
    // This tells the other end that input is welcome.
    Palm.send(b'\n');
    // SAFETY: this is the only call, and the heap lies between the statics and the stack.
    unsafe { device::gtp::serve(Palm, heap.addr()..bottom.addr(), stack, plyweight::Level::POCKET) }
}
