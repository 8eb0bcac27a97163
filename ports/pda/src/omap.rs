//! The OMAP310's first UART, its timers, and sleep.

use device::{register::Register, serial::Board};

/// Only addresses from the OMAP310's memory map come here, each with its own width.
pub const fn register<T>(address: usize) -> Register<T> {
    // SAFETY: see above. The LCD's DMA only reads memory.
    unsafe { Register::at(address) }
}

const UART_DATA: Register<u8> = register(0xfffb_0000);
const UART_INTERRUPTS: Register<u8> = register(0xfffb_0004);
const UART_STATUS: Register<u8> = register(0xfffb_0014);
const RECEIVED: u8 = 1;
const CAN_SEND: u8 = 1 << 5;

/// A timer's control is here, its reload value 4 bytes on, and its count, which falls, 8 on.
const CLOCK: usize = 0xfffe_c500;
const ALARM: usize = 0xfffe_c600;
/// Clock on, reload at zero, start.
const RUN: u32 = 0x23;

const IDLE_CONTROL: Register<u16> = register(0xfffe_ce04);
/// Stops the core until an interrupt is raised.
const IDLE_NOW: u16 = 1 << 11;

/// The two interrupt controllers, and the lines that lead to the core from the UART and the alarm.
const WAKE_PATH: [(usize, u32); 2] = [(0xfffe_0000, 1 << 14), (0xfffe_cb00, 1 | 1 << 30)];
const PENDING: usize = 0;
const MASK: usize = 4;
const ACKNOWLEDGE: usize = 0x18;

pub struct Omap;

impl Omap {
    /// With an `alarm`, no wait lasts more than that many microseconds.
    pub fn start(alarm: Option<u32>) -> Omap {
        let period = alarm.map(|microseconds| (ALARM, microseconds * Omap::TICKS_A_MICROSECOND));
        for (timer, ticks) in period.into_iter().chain([(CLOCK, u32::MAX)]) {
            register(timer + 4).write(ticks);
            register(timer).write(RUN);
        }
        UART_INTERRUPTS.write(RECEIVED);
        // This tells the other end that input is welcome.
        Omap.send(b'\n');
        Omap
    }
}

impl Board for Omap {
    const TICKS_A_MICROSECOND: u32 = 6;

    fn ticks(&mut self) -> u32 {
        !register::<u32>(CLOCK + 8).read()
    }

    fn send(&mut self, byte: u8) {
        while UART_STATUS.read() & CAN_SEND == 0 {}
        UART_DATA.write(byte);
    }

    fn receive(&mut self) -> Option<u8> {
        (UART_STATUS.read() & RECEIVED != 0).then(|| UART_DATA.read())
    }

    // The core keeps interrupts masked, so one wakes it and runs no handler.
    fn wait(&mut self) {
        for (base, lines) in WAKE_PATH {
            for (offset, value) in [(PENDING, 0), (MASK, !lines), (ACKNOWLEDGE, 1u32)] {
                register(base + offset).write(value);
            }
        }
        if UART_STATUS.read() & RECEIVED == 0 {
            IDLE_CONTROL.write(IDLE_CONTROL.read() | IDLE_NOW);
        }
    }
}
