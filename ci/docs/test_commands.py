"""Runs the commands of each page, in the page's order."""

import os
import shutil
import subprocess
import sys
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from checks import Check, environment, read_checks
from manual import ROOT, commands, pages

SCRATCH = ROOT / "target/manual"


class Commands(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        # Only compiler caches are kept from earlier runs, so a command must make what it uses.
        for folder in (SCRATCH, ROOT / "target/dist"):
            shutil.rmtree(folder, ignore_errors=True)
        build = ["cargo", "build", "--release", "--quiet", "--locked"]
        subprocess.run(build, cwd=ROOT, env=environment(SCRATCH), check=True)


def as_test(check: Check, scratch: Path) -> Callable[[Commands], None]:
    def test(_: Commands) -> None:
        scratch.mkdir(parents=True, exist_ok=True)
        start, cpu = time.monotonic(), sum(os.times()[2:4])
        check.run(scratch)
        seconds, cpu = time.monotonic() - start, sum(os.times()[2:4]) - cpu
        print(f"{seconds:.0f} s, {cpu:.0f} s of CPU: ", end="", file=sys.stderr)

    test.__doc__ = check.line()
    return test


def add_tests() -> None:
    """Commands with no check are left to test_manual.py, which fails on them."""
    checks = read_checks()
    for page in pages():
        name = "_".join(page.relative_to(ROOT).with_suffix("").parts).removeprefix("docs_")
        runs = [check for command in commands(page) for check in checks.get(command, [])]
        for number, check in enumerate(check for check in runs if not check.stage):
            setattr(Commands, f"test_{name}_{number:03}", as_test(check, SCRATCH / name))


add_tests()

if __name__ == "__main__":
    unittest.main(verbosity=2)
