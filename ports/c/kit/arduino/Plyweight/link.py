"""Gives PlatformIO the precompiled library for the board's core and float ABI."""

import os

from SCons.Script import DefaultEnvironment  # type: ignore[import-not-found]


def folder(flags: str) -> str:
    """The folder of src/ for a compiler's flags."""
    if "-march=rv32" in flags or "riscv32" in flags:
        return "esp32c3"
    if "-mfloat-abi=hard" in flags:
        return "cortex-m4/fpv4-sp-d16-hard"
    if "-mcpu=cortex-m4" in flags or "-mcpu=cortex-m7" in flags:
        return "cortex-m4"
    if "-mcpu=cortex-m" in flags:
        return "cortex-m0"
    raise SystemExit("Plyweight needs a Cortex-M or a 32-bit RISC-V core")


project = DefaultEnvironment()
# PlatformIO runs this script from the library's folder.
library = os.path.realpath(os.path.join("src", folder(project.subst("$CC $CCFLAGS"))))
project.Append(LIBPATH=[library], LIBS=["plyweight"])
