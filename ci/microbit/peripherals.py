"""The registers of an nRF51822 or nRF52833 that the firmware uses, timed in cycles of the core."""

from collections import deque
from dataclasses import dataclass

BAUD = 115_200
UART_FIFO = 6

HFCLKSTARTED = 0x4000_0100
RXDRDY, TXDRDY, INTENSET = 0x4000_2108, 0x4000_211C, 0x4000_2304
ERRORSRC, RXD, TXD = 0x4000_2480, 0x4000_2518, 0x4000_251C
TIMER_CAPTURED = 0x4000_8540
OUT, OUTSET, OUTCLR = 0x5000_0504, 0x5000_0508, 0x5000_050C
DIR, DIRSET = 0x5000_0514, 0x5000_0518
NVIC_ENABLE, NVIC_DISABLE = 0xE000_E100, 0xE000_E180
UART_INTERRUPT = 1 << 2


@dataclass(frozen=True)
class Board:
    hertz: int
    ram: int
    #: The bytes that the core pushes on an interrupt, at most.
    frame: int
    #: The row's pin and the column's pin, for the left, middle and right LEDs of the middle row.
    leds: tuple[tuple[int, int], ...]


V1 = Board(16_000_000, 16 << 10, 32, ((14, 5), (14, 6), (14, 4)))
V2 = Board(64_000_000, 128 << 10, 104, ((15, 28), (15, 31), (15, 30)))


class Peripherals:
    """A register that has no behaviour here keeps the last value that was written to it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.now = 0
        self.registers = {HFCLKSTARTED: 1}
        # A start bit, eight data bits and a stop bit.
        self.byte_time = 10 * board.hertz // BAUD
        #: The bytes that the other end has yet to send, and when the first of them arrives.
        self.wire: deque[int] = deque()
        self.arrival = 0
        self.fifo: deque[int] = deque(maxlen=UART_FIFO)
        self.overruns = 0
        #: The byte in TXD, and when it will have been sent.
        self.sending: int | None = None
        self.departure: int | None = None
        self.last_departure = 0
        self.sent = bytearray()

    def send(self, data: bytes) -> None:
        if not self.wire:
            self.arrival = self.now + self.byte_time
        self.wire.extend(data)

    def next_event(self) -> int | None:
        times = [self.arrival if self.wire else None, self.departure]
        return min((time for time in times if time is not None), default=None)

    def advance(self, cycles: int) -> None:
        self.now += cycles
        while self.wire and self.arrival <= self.now:
            if not self.fifo:
                self.registers[RXDRDY] = 1
            if len(self.fifo) == UART_FIFO:
                self.registers[ERRORSRC] = 1
                self.overruns += 1
            self.fifo.append(self.wire.popleft())
            self.arrival += self.byte_time
        if self.sending is not None:
            if self.departure is None:
                self.departure = self.now + self.byte_time
            elif self.departure <= self.now:
                self.sent.append(self.sending)
                self.sending = self.departure = None
                self.last_departure = self.now
                self.registers[TXDRDY] = 1

    def is_interrupting(self) -> bool:
        get = self.registers.get
        events = get(RXDRDY, 0) << 2 | get(TXDRDY, 0) << 7
        return bool(events & get(INTENSET, 0) and get(NVIC_ENABLE, 0) & UART_INTERRUPT)

    def leds(self) -> str:
        driven, levels = self.registers.get(DIR, 0), self.registers.get(OUT, 0)
        high, low = driven & levels, driven & ~levels
        return "".join(".*"[high >> row & low >> column & 1] for row, column in self.board.leds)

    def read(self, address: int) -> int:
        if address == RXD:
            byte = self.fifo.popleft()
            if self.fifo:
                self.registers[RXDRDY] = 1
            return byte
        if address == TIMER_CAPTURED:
            return self.now * 1_000_000 // self.board.hertz & 0xFFFF_FFFF
        return self.registers.get(address, 0)

    def write(self, address: int, value: int) -> None:
        if address == TXD:
            if self.sending is not None:
                raise RuntimeError("the firmware wrote TXD while the UART was sending")
            self.sending = value
        elif address in SETS:
            self.registers[SETS[address]] = self.read(SETS[address]) | value
        elif address in CLEARS:
            self.registers[CLEARS[address]] = self.read(CLEARS[address]) & ~value
        else:
            self.registers[address] = value


#: The registers whose one bits set or clear those of another register.
SETS = {INTENSET: INTENSET, OUTSET: OUT, DIRSET: DIR, NVIC_ENABLE: NVIC_ENABLE}
CLEARS = {ERRORSRC: ERRORSRC, OUTCLR: OUT, NVIC_DISABLE: NVIC_ENABLE}
