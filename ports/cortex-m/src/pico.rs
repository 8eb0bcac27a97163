//! The Raspberry Pi Pico, at 125 MHz, as a USB serial port.
//!
//! USB is polled between slices of thought. The host holds back what the board has no room for.

use device::serial::Board;
use rp2040_hal::{Timer, Watchdog, clocks, pac, usb::UsbBus};
use usb_device::{bus::UsbBusAllocator, prelude::*};
use usbd_serial::{SerialPort, USB_CLASS_CDC};

const CRYSTAL_HERTZ: u32 = 12_000_000;
/// Raspberry Pi's own pair for an RP2040 that is a plain serial port.
const IDENTITY: UsbVidPid = UsbVidPid(0x2e8a, 0x000a);
/// Microseconds after which nobody is taken to be reading.
const PATIENCE: u32 = 1_000_000;

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

pub struct Pico {
    timer: Timer,
    device: UsbDevice<'static, UsbBus>,
    port: SerialPort<'static, UsbBus>,
    /// Whether the last byte was dropped.
    unheard: bool,
}

#[inline(never)]
pub fn start() -> Pico {
    let mut chip = defmt::unwrap!(pac::Peripherals::take());
    let (resets, watchdog) = (&mut chip.RESETS, &mut Watchdog::new(chip.WATCHDOG));
    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HERTZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        watchdog,
    );
    let clocks = defmt::unwrap!(clocks.ok());
    let timer = Timer::new(chip.TIMER, resets, &clocks);
    let bus = UsbBus::new(chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock, true, resets);
    let bus =
        defmt::unwrap!(cortex_m::singleton!(: UsbBusAllocator<UsbBus> = UsbBusAllocator::new(bus)));
    let port = SerialPort::new(bus);
    let names = StringDescriptors::default().manufacturer("Plyweight").product("Plyweight");
    let builder = UsbDeviceBuilder::new(bus, IDENTITY).device_class(USB_CLASS_CDC);
    let builder = builder.strings(&[names]).and_then(|builder| builder.max_packet_size_0(64));
    Pico { timer, device: defmt::unwrap!(builder.ok()).build(), port, unheard: false }
}

impl Board for Pico {
    const TICKS_A_MICROSECOND: u32 = 1;

    fn ticks(&mut self) -> u32 {
        self.wait();
        self.timer.get_counter_low()
    }

    fn send(&mut self, byte: u8) {
        let start = self.ticks();
        while self.port.write(&[byte]).is_err() {
            if self.unheard || self.ticks().wrapping_sub(start) > PATIENCE {
                self.unheard = true;
                return;
            }
        }
        self.unheard = false;
    }

    fn receive(&mut self) -> Option<u8> {
        let mut byte = [0];
        matches!(self.port.read(&mut byte), Ok(1)).then_some(byte[0])
    }

    fn wait(&mut self) {
        self.device.poll(&mut [&mut self.port]);
    }
}
