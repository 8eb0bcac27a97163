"""microbit.py 1|2 FLASH: runs a micro:bit's flash image, with a serial line that keeps real time.

QEMU holds input back until the firmware reads it. Here each byte arrives at 115,200 baud whether
or not the firmware is ready, and each byte of output takes as long to send. Time is counted in
instructions, so every run is the same. Unicorn runs the core.

Each line of standard input is a JSON object, whose fields are all optional:
  registers  [address, value] pairs to set first
  send       text that starts to arrive now
  halt       milliseconds for which the core stands still, as under a debugger
  run        milliseconds to run; without it, until the line is quiet and the core sleeps
Each is answered by a line of JSON: see `obey`.
"""

import json
import sys
from pathlib import Path
from typing import Any

from peripherals import V1, V2, Board, Peripherals
from unicorn import arm_const as arm
from unicorn import unicorn_const as const
from unicorn.unicorn_py3.unicorn import Uc

#: Pessimistic: this firmware averages about 1.6 on a Cortex-M0.
CYCLES_AN_INSTRUCTION = 2
#: To enter an interrupt and to return from it.
INTERRUPT_CYCLES = 32
#: Instructions between looks at the UART: at most, in the handler, and while an interrupt waits.
#: A slice that ends early is charged in full.
LONGEST_SLICE, HANDLER_SLICE, MASKED_SLICE = 20_000, 16, 5
#: Emulated seconds after which the firmware is taken to have hung.
PATIENCE = 120

RAM = 0x2000_0000
FLASH_SIZE = 512 << 10
#: An address in flash that holds no code. The handler returns to it.
RETURN = FLASH_SIZE - 4
UART_VECTOR = 4 * (16 + 2)
WFI = b"\x30\xbf"
PAINT = (0x5AC3_9E17).to_bytes(4, "little")
#: FICR and UICR, the peripherals, GPIO, the core's own registers, and the nRF51's ROM table.
REGISTER_BLOCKS = [0x1000_0000, 0x4000_0000, 0x5000_0000, 0xE000_0000, 0xF000_0000]


class MicroBit:
    def __init__(self, board: Board, flash: bytes) -> None:
        self.chip, self.flash = Peripherals(board), flash
        self.core = Uc(const.UC_ARCH_ARM, const.UC_MODE_THUMB)
        model = arm.UC_CPU_ARM_CORTEX_M0 if board == V1 else arm.UC_CPU_ARM_CORTEX_M4
        self.core.ctl_set_cpu_model(model)
        self.core.mem_map(0, FLASH_SIZE, const.UC_PROT_READ | const.UC_PROT_EXEC)
        self.core.mem_write(0, flash)
        self.core.mem_map(RAM, board.ram, const.UC_PROT_READ | const.UC_PROT_WRITE)
        for base in REGISTER_BLOCKS:
            self.core.mmio_map(base, 1 << 20, self.on_read, base, self.on_write, base)
        self.core.reg_write(arm.UC_ARM_REG_SP, self.vector(0))
        self.pc = self.vector(4)
        self.is_asleep = False

    def on_read(self, _core: Uc, offset: int, _size: int, base: int) -> int:
        return self.chip.read(base + offset)

    def on_write(self, _core: Uc, offset: int, _size: int, value: int, base: int) -> None:
        self.chip.write(base + offset, value)

    def vector(self, address: int) -> int:
        return int.from_bytes(self.flash[address : address + 4], "little")

    def execute(self, instructions: int) -> None:
        self.core.emu_start(self.pc | 1, RETURN, count=instructions)
        self.pc = self.core.reg_read(arm.UC_ARM_REG_PC)
        self.is_asleep = self.flash[self.pc - 2 : self.pc] == WFI
        self.chip.advance(instructions * CYCLES_AN_INSTRUCTION)

    def interrupt(self) -> None:
        context, pc = self.core.context_save(), self.pc
        frame = (self.core.reg_read(arm.UC_ARM_REG_SP) - self.chip.board.frame) & ~7
        self.core.mem_write(frame, bytes(self.chip.board.frame))
        self.core.reg_write(arm.UC_ARM_REG_SP, frame)
        self.core.reg_write(arm.UC_ARM_REG_LR, RETURN | 1)
        # The handler starts outside any IT block.
        self.core.reg_write(arm.UC_ARM_REG_EPSR, 1 << 24)
        self.chip.advance(INTERRUPT_CYCLES)
        self.pc = self.vector(UART_VECTOR)
        while self.pc != RETURN:
            self.execute(HANDLER_SLICE)
        self.core.context_restore(context)
        self.pc = pc

    def run(self, end: int) -> bool:
        """Runs until that cycle. Returns true early if nothing more can happen without input."""
        chip = self.chip
        while chip.now < end:
            event = chip.next_event()
            if chip.is_interrupting():
                if self.core.reg_read(arm.UC_ARM_REG_PRIMASK):
                    self.execute(MASKED_SLICE)
                else:
                    self.interrupt()
            elif not self.is_asleep:
                # A byte starts to go out when its slice ends, so slices are short after output.
                pause = chip.now - chip.last_departure + 100
                cycles = min(min(event or end, end) - chip.now, pause)
                self.execute(min(LONGEST_SLICE, cycles // CYCLES_AN_INSTRUCTION + 1))
            elif event is None:
                return True
            else:
                chip.advance(event - chip.now)
        return False

    def peak_stack(self) -> int:
        """The firmware paints its stack, which is at the top of RAM."""
        ram = self.core.mem_read(RAM, self.chip.board.ram)
        at = ram.index(PAINT)
        while ram[at : at + 4] == PAINT:
            at += 4
        return len(ram) - at

    def obey(self, order: dict[str, Any]) -> dict[str, Any]:
        chip, start = self.chip, self.chip.now
        millisecond = chip.board.hertz // 1000
        chip.registers.update(order.get("registers", []))
        chip.send(order.get("send", "").encode())
        chip.advance(order.get("halt", 0) * millisecond)
        is_quiet = self.run(chip.now + order.get("run", 1000 * PATIENCE) * millisecond)
        if not is_quiet and "run" not in order:
            raise RuntimeError(f"the firmware is still busy after {PATIENCE} emulated seconds")
        said, chip.sent = chip.sent.decode("latin-1"), bytearray()
        return {
            "said": said,
            "milliseconds": (chip.now - start) // millisecond,
            "leds": chip.leds(),
            "overruns": chip.overruns,
            "stack": self.peak_stack(),
            "registers": list(chip.registers.items()),
        }


def main() -> None:
    board = MicroBit({"1": V1, "2": V2}[sys.argv[1]], Path(sys.argv[2]).read_bytes())
    for line in sys.stdin:
        print(json.dumps(board.obey(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
