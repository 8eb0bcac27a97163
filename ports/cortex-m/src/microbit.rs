//! The BBC micro:bit, v1 or v2: 115,200 baud on the UART that leads to its USB interface.
//!
//! The UART holds six bytes, so an interrupt queues those that arrive while the engine thinks.

use core::cell::RefCell;
use cortex_m::{
    interrupt::{Mutex, free},
    peripheral::NVIC,
};
use device::serial::Board;
use heapless::Deque;
#[cfg(feature = "microbit")]
use nrf51_pac::{self as pac, Interrupt::UART0 as UART_LINE};
#[cfg(feature = "microbit-v2")]
use nrf52833_pac::{self as pac, Interrupt::UARTE0_UART0 as UART_LINE};
use pac::interrupt;

const QUEUE: usize = if cfg!(feature = "microbit") { 96 } else { 2048 };
const UART_DEPTH: u8 = 6;
/// It is not UTF-8, so the line that holds it is refused.
const DAMAGED: u8 = 0xff;

struct Inbox {
    bytes: Deque<u8, QUEUE>,
    /// How many of the next bytes may lie beside a gap.
    doubtful: u8,
}

static INBOX: Mutex<RefCell<Inbox>> =
    Mutex::new(RefCell::new(Inbox { bytes: Deque::new(), doubtful: 0 }));

fn uart() -> &'static pac::uart0::RegisterBlock {
    // SAFETY: the address is the UART's. The handler only receives, and the rest only sends.
    unsafe { &*pac::UART0::ptr() }
}

#[cfg(feature = "microbit")]
#[interrupt]
fn UART0() {
    collect();
}

#[cfg(feature = "microbit-v2")]
#[interrupt]
fn UARTE0_UART0() {
    collect();
}

fn collect() {
    free(|section| {
        let inbox = &mut *INBOX.borrow(section).borrow_mut();
        while uart().events_rxdrdy.read().bits() != 0 {
            if inbox.bytes.is_full() {
                return NVIC::mask(UART_LINE);
            }
            if uart().errorsrc.read().overrun().is_present() {
                uart().errorsrc.write(|errors| errors.overrun().bit(true));
                inbox.doubtful = UART_DEPTH + 1;
            }
            uart().events_rxdrdy.reset();
            let byte = uart().rxd.read().rxd().bits();
            inbox.bytes.push_back(if inbox.doubtful > 0 { DAMAGED } else { byte }).ok();
            inbox.doubtful = inbox.doubtful.saturating_sub(1);
        }
    });
}

pub struct MicroBit(pac::TIMER0);

pub fn start() -> MicroBit {
    // SAFETY: this runs once and owns the chip. Each raw value is a pin's number or bit, a 1 that
    // starts a task, or a prescaler below 10.
    unsafe {
        let chip = pac::Peripherals::steal();
        // The baud rate and the game clock both need the crystal.
        chip.CLOCK.tasks_hfclkstart.write(|task| task.bits(1));
        while chip.CLOCK.events_hfclkstarted.read().bits() == 0 {}

        #[cfg(feature = "microbit")]
        {
            chip.GPIO.outset.write(|pins| pins.bits(1 << 24));
            chip.GPIO.pin_cnf[24].write(|pin| pin.dir().output());
            chip.GPIO.pin_cnf[25].write(|pin| pin.input().connect().pull().pullup());
            uart().pseltxd.write(|pin| pin.bits(24));
            uart().pselrxd.write(|pin| pin.bits(25));
        }
        #[cfg(feature = "microbit-v2")]
        {
            chip.NVMC.icachecnf.write(|cache| cache.cacheen().enabled());
            chip.P0.outset.write(|pins| pins.bits(1 << 6));
            chip.P0.pin_cnf[6].write(|pin| pin.dir().output());
            chip.P1.pin_cnf[8].write(|pin| pin.input().connect().pull().pullup());
            uart().psel.txd.write(|pin| pin.bits(6));
            uart().psel.rxd.write(|pin| pin.bits(32 + 8));
        }
        uart().baudrate.write(|rate| rate.baudrate().baud115200());
        uart().enable.write(|uart| uart.enable().enabled());
        uart().intenset.write(|events| events.rxdrdy().set());
        uart().tasks_starttx.write(|task| task.bits(1));
        uart().tasks_startrx.write(|task| task.bits(1));

        // 16 MHz over 2 to the 4.
        chip.TIMER0.prescaler.write(|prescaler| prescaler.bits(4));
        chip.TIMER0.bitmode.write(|mode| mode.bitmode()._32bit());
        chip.TIMER0.tasks_start.write(|task| task.bits(1));
        let mut board = MicroBit(chip.TIMER0);
        // This tells the other end that input is welcome.
        board.send(b'\n');
        board
    }
}

impl Board for MicroBit {
    const TICKS_A_MICROSECOND: u32 = 1;

    fn ticks(&mut self) -> u32 {
        // SAFETY: a 1 starts the task.
        self.0.tasks_capture[0].write(|task| unsafe { task.bits(1) });
        self.0.cc[0].read().bits()
    }

    fn send(&mut self, byte: u8) {
        // SAFETY: any byte is a valid value of the register.
        uart().txd.write(|txd| unsafe { txd.bits(byte.into()) });
        while uart().events_txdrdy.read().bits() == 0 {}
        uart().events_txdrdy.reset();
    }

    fn receive(&mut self) -> Option<u8> {
        let byte = free(|section| INBOX.borrow(section).borrow_mut().bytes.pop_front());
        // SAFETY: no critical section relies on this interrupt's mask.
        unsafe { NVIC::unmask(UART_LINE) };
        byte
    }

    // An interrupt that is held off still wakes the core, so none is missed after the look.
    fn wait(&mut self) {
        free(|section| {
            if INBOX.borrow(section).borrow().bytes.is_empty() {
                cortex_m::asm::wfi();
            }
        });
    }
}
