//! The UART that leads to the board's USB interface: 115,200 baud, with no flow control.
//!
//! The UART holds six bytes, so an interrupt queues the input. It sends from a queue too, so that
//! the engine works on the next command while a short reply goes out.

#[cfg(feature = "microbit")]
use super::pac::Interrupt::UART0 as UART_INTERRUPT;
#[cfg(feature = "microbit-v2")]
use super::pac::Interrupt::UARTE0_UART0 as UART_INTERRUPT;
use super::pac::{self, interrupt};
use core::cell::RefCell;
use cortex_m::{
    interrupt::{Mutex, free},
    peripheral::NVIC,
};
use device::serial::Inbox;
use heapless::Deque;

/// The bytes of the input queue. On the v1, that is all the RAM that is left.
const INPUT: usize = if cfg!(feature = "microbit") { 512 } else { 3584 };
/// The bytes of the output queue, which holds the reply to a `play` with any id.
const OUTPUT: usize = 16;

/// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
struct Queues {
    /// Whether the UART is busy with a byte.
    is_sending: bool,
    output: Deque<u8, OUTPUT>,
    input: Inbox<INPUT>,
}

static QUEUES: Mutex<RefCell<Queues>> = Mutex::new(RefCell::new(Queues {
    input: Inbox::EMPTY,
    output: Deque::new(),
    is_sending: false,
}));

fn with_queues<T>(action: impl FnOnce(&mut Queues) -> T) -> T {
    free(|section| action(&mut QUEUES.borrow(section).borrow_mut()))
}

fn uart() -> &'static pac::uart0::RegisterBlock {
    // SAFETY: the address is the UART's. After `start`, it is used only in critical sections.
    unsafe { &*pac::UART0::ptr() }
}

impl Queues {
    /// Moves bytes from the UART to the input queue.
    fn collect(&mut self) {
        let mut is_overrun = false;
        while uart().events_rxdrdy.read().bits() != 0 {
            // QEMU delivers input as fast as it is read, and holds back what is not read.
            if cfg!(feature = "emulator") && !self.input.has_room() {
                return NVIC::mask(UART_INTERRUPT);
            }
            if uart().errorsrc.read().overrun().is_present() {
                uart().errorsrc.write(|errors| errors.overrun().bit(true));
                is_overrun = true;
                self.input.damage();
            }
            uart().events_rxdrdy.reset();
            self.input.push(uart().rxd.read().rxd().bits());
            // The gap may lie before or after any of the bytes that the UART held.
            if is_overrun {
                self.input.damage();
            }
        }
    }

    /// Gives the UART the next byte of output, if it is free.
    fn transmit(&mut self) {
        if uart().events_txdrdy.read().bits() != 0 {
            uart().events_txdrdy.reset();
            self.is_sending = false;
        }
        if !self.is_sending
            && let Some(byte) = self.output.pop_front()
        {
            self.is_sending = true;
            // SAFETY: any byte is a valid value of the register.
            uart().txd.write(|txd| unsafe { txd.bits(byte.into()) });
        }
    }

    /// Sleeps until the UART's interrupt. One that is held off still wakes the core, so none is missed.
    fn sleep(&mut self) {
        // QEMU raises no interrupt for a byte that it could not send at once.
        if cfg!(feature = "emulator") && self.is_sending {
            self.transmit();
        } else {
            cortex_m::asm::wfi();
        }
    }
}

fn serve_interrupt() {
    with_queues(|queues| {
        queues.collect();
        if queues.is_sending {
            queues.transmit();
        }
    });
}

#[cfg(feature = "microbit")]
#[interrupt]
fn UART0() {
    serve_interrupt();
}

#[cfg(feature = "microbit-v2")]
#[interrupt]
fn UARTE0_UART0() {
    serve_interrupt();
}

pub fn start(chip: &pac::Peripherals) {
    // SAFETY: each raw value is a pin's number or bit, or a 1 that starts a task. No critical
    // section relies on the interrupt's mask.
    unsafe {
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
            chip.P0.outset.write(|pins| pins.bits(1 << 6));
            chip.P0.pin_cnf[6].write(|pin| pin.dir().output());
            chip.P1.pin_cnf[8].write(|pin| pin.input().connect().pull().pullup());
            uart().psel.txd.write(|pin| pin.bits(6));
            uart().psel.rxd.write(|pin| pin.bits(32 + 8));
        }
        uart().baudrate.write(|rate| rate.baudrate().baud115200());
        uart().enable.write(|uart| uart.enable().enabled());
        uart().intenset.write(|events| events.rxdrdy().set().txdrdy().set());
        uart().tasks_starttx.write(|task| task.bits(1));
        uart().tasks_startrx.write(|task| task.bits(1));
        NVIC::unmask(UART_INTERRUPT);
    }
}

/// Waits while the output queue is full.
pub fn send(byte: u8) {
    let offer = |queues: &mut Queues| {
        let result = queues.output.push_back(byte);
        if result.is_err() {
            queues.sleep();
        } else if !queues.is_sending {
            queues.transmit();
        }
        result
    };
    while with_queues(offer).is_err() {}
}

pub fn flush() {
    let is_sending = |queues: &mut Queues| {
        queues.transmit();
        queues.is_sending
    };
    while with_queues(is_sending) {}
}

pub fn receive() -> Option<u8> {
    let byte = with_queues(|queues| queues.input.pop());
    if cfg!(feature = "emulator") {
        // SAFETY: no critical section relies on the interrupt's mask.
        unsafe { NVIC::unmask(UART_INTERRUPT) };
    }
    byte
}

pub fn wait() {
    with_queues(|queues| {
        if queues.input.is_empty() {
            queues.sleep();
        }
    });
}
