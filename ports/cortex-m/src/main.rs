//! The BBC micro:bit v1: GTP on the USB serial line, at 115,200 baud.

#![no_std]
#![no_main]

use cortex_m::peripheral::NVIC;
use device::{gtp::Board, stack::Stack};
use embedded_io::Write;
use nrf51_hal::{
    Clocks, Timer,
    gpio::{Level, p0},
    pac::{self, Interrupt, TIMER0, UART0},
    timer::Periodic,
    uart::{Baudrate, Parity, Pins, Uart},
};

/// Bytes at the top of RAM. All between the statics and these is heap.
const STACK: usize = 3584;

unsafe extern "C" {
    static mut _stack_start: u32;
}

struct MicroBit {
    uart: Uart<UART0>,
    timer: Timer<TIMER0, Periodic>,
}

/// The UART's registers, for what the HAL does not offer: a read that does not block, and waking.
fn registers() -> &'static pac::uart0::RegisterBlock {
    // SAFETY: the address is the UART's. The HAL is used only to send, and never at the same time.
    unsafe { &*UART0::ptr() }
}

impl Board for MicroBit {
    const TICKS_A_MICROSECOND: u32 = 1;

    fn ticks(&mut self) -> u32 {
        self.timer.read()
    }

    fn send(&mut self, byte: u8) {
        self.uart.write_all(&[byte]).ok();
    }

    fn receive(&mut self) -> Option<u8> {
        NVIC::unpend(Interrupt::UART0);
        (registers().events_rxdrdy.read().bits() != 0).then(|| {
            registers().events_rxdrdy.reset();
            registers().rxd.read().rxd().bits()
        })
    }

    fn wait(&mut self) {
        cortex_m::asm::wfi();
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let top = &raw mut _stack_start;
    let bottom = top.wrapping_byte_sub(STACK);
    // SAFETY: the linker puts the stack at the top of RAM, and the heap stops short of it.
    let stack = unsafe { Stack::paint(bottom..top) };

    let chip = defmt::unwrap!(pac::Peripherals::take());
    // The baud rate and the game clock both need the crystal.
    Clocks::new(chip.CLOCK).enable_ext_hfosc();
    let port = p0::Parts::new(chip.GPIO);
    let pins = Pins {
        txd: port.p0_24.into_push_pull_output(Level::High).degrade(),
        rxd: port.p0_25.into_floating_input().degrade(),
        cts: None,
        rts: None,
    };
    let uart = Uart::new(chip.UART0, pins, Parity::EXCLUDED, Baudrate::BAUD115200);
    // The HAL primes the transmitter before it is on, which QEMU ignores. This newline primes it
    // again, and tells the other end that input is welcome.
    // SAFETY: any byte is a valid value of the register.
    registers().txd.write(|txd| unsafe { txd.bits(b'\n'.into()) });
    // With interrupts masked, a byte wakes the core and runs no handler.
    cortex_m::interrupt::disable();
    registers().intenset.write(|events| events.rxdrdy().set());
    // SAFETY: no critical section relies on this interrupt's mask.
    unsafe { NVIC::unmask(Interrupt::UART0) };
    let mut timer = Timer::periodic(chip.TIMER0);
    timer.start(u32::MAX);

    let heap = cortex_m_rt::heap_start().addr()..bottom.addr();
    // SAFETY: this is the only call, and the heap lies between the statics and the stack.
    unsafe { device::gtp::serve(MicroBit { uart, timer }, heap, stack, plyweight::Level::MICRO) }
}
