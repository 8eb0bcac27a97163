//! Arm's MPS2 with the AN386 image, as QEMU models it. It is there to run the Cortex-M4F build.

use device::{register::Register, serial::Board};

const fn register(address: usize) -> Register<u32> {
    // SAFETY: every address below is one of the board's or the core's 32-bit registers.
    unsafe { Register::at(address) }
}

const UART_DATA: Register<u32> = register(0x4000_4000);
const UART_STATE: Register<u32> = register(0x4000_4004);
const UART_CONTROL: Register<u32> = register(0x4000_4008);
const UART_ACKNOWLEDGE: Register<u32> = register(0x4000_400c);
const UART_DIVISOR: Register<u32> = register(0x4000_4010);
const SENDING: u32 = 1;
const RECEIVED: u32 = 2;
/// Send, receive, and raise interrupt 0 on receiving.
const UART_ON: u32 = 0b1011;

const TIMER_CONTROL: Register<u32> = register(0x4000_0000);
/// It counts down.
const TIMER_VALUE: Register<u32> = register(0x4000_0004);
const TIMER_RELOAD: Register<u32> = register(0x4000_0008);

const INTERRUPTS_ENABLE: Register<u32> = register(0xe000_e100);
const INTERRUPTS_UNPEND: Register<u32> = register(0xe000_e280);

pub struct Mps2;

pub fn start() -> Mps2 {
    // With interrupts masked, a byte wakes the core and runs no handler.
    cortex_m::interrupt::disable();
    INTERRUPTS_ENABLE.write(1);
    UART_DIVISOR.write(25_000_000 / 115_200);
    UART_CONTROL.write(UART_ON);
    TIMER_RELOAD.write(u32::MAX);
    TIMER_CONTROL.write(1);
    // This tells the other end that input is welcome.
    Mps2.send(b'\n');
    Mps2
}

impl Board for Mps2 {
    const TICKS_A_MICROSECOND: u32 = 25;

    fn ticks(&mut self) -> u32 {
        !TIMER_VALUE.read()
    }

    fn send(&mut self, byte: u8) {
        while UART_STATE.read() & SENDING != 0 {}
        UART_DATA.write(byte.into());
    }

    fn receive(&mut self) -> Option<u8> {
        UART_ACKNOWLEDGE.write(RECEIVED);
        INTERRUPTS_UNPEND.write(1);
        (UART_STATE.read() & RECEIVED != 0).then(|| UART_DATA.read() as u8)
    }

    fn wait(&mut self) {
        cortex_m::asm::wfi();
    }
}
