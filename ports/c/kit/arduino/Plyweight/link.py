"""Gives PlatformIO the precompiled library for the board's core and float ABI.

PlatformIO runs this script for every environment of a project, even one that does not use
Plyweight. So a core with no library gets a warning, and the build goes on.
"""

import os
import re
import subprocess

from SCons.Environment import Base  # type: ignore[import-not-found]
from SCons.Script import Import  # type: ignore[import-not-found]

# The folder of src/ that holds each library that extras/core.c can name.
FOLDERS = {
    "cortex-m0": "cortex-m0",
    "cortex-m4": "cortex-m4",
    "cortex-m4f": "cortex-m4/fpv4-sp-d16-hard",
    "rv32imc": "esp32c3",
}


def link(env: Base) -> None:
    """Asks the board's compiler for its core, and adds that core's library to the link."""
    # PlatformIO runs this script from the library's folder.
    probe = os.path.abspath(os.path.join("extras", "core.c"))
    compiler = env.subst("$CC $CFLAGS $CCFLAGS")
    # Some frameworks' flags ask for a dependency file, which -MF throws away.
    messages = subprocess.run(
        f'{compiler} -E -MMD -MF {os.devnull} "{probe}"',
        shell=True,
        check=False,
        capture_output=True,
        cwd=env.Dir("#").abspath,
        env={name: str(value) for name, value in env["ENV"].items()},
    ).stderr.decode(errors="replace")
    if core := re.search(r"plyweight_core_is ([a-z0-9-]+)", messages):
        folder = os.path.abspath(os.path.join("src", FOLDERS[core[1]]))
        env.Append(LIBPATH=[folder], LIBS=["plyweight"])
        # Without it, GNU ld warns that newlib's objects lack the stack note that ours has.
        env.Append(LINKFLAGS=["-Wl,-z,noexecstack"])
    else:
        print(f"Warning: Plyweight has no library for this board's core.\n{messages}".strip())


Import("env")
link(globals()["env"])
