"""KataGo's raw network, asked over GTP."""

from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

COLUMNS = "ABCDEFGHJKLMNOPQRST"

SETTINGS = {
    "koRule": "POSITIONAL",
    "scoringRule": "AREA",
    "taxRule": "NONE",
    "multiStoneSuicideLegal": "false",
    "hasButton": "false",
    "whiteHandicapBonus": "0",
    "friendlyPassOk": "false",
    "assumeMultipleStartingBlackMovesAreHandicap": "false",
    "logAllGTPCommunication": "false",
    "logSearchInfo": "false",
    "logToStderr": "false",
    "allowResignation": "false",
    "resignThreshold": "-0.99",
    "ponderingEnabled": "false",
    "maxVisits": "1",
    "numSearchThreads": "1",
    "numEigenThreadsPerModel": "1",
    "nnCacheSizePowerOfTwo": "12",
    "nnMutexPoolSizePowerOfTwo": "8",
    "requireMaxBoardSize": "true",
}


@dataclass
class Opinion:
    """One position's labels. Points run row by row from the top left."""

    policy: NDArray[np.float32]  # one entry a point, then the pass; NaN where illegal
    white_owns: NDArray[np.float32]  # -1 to 1 for each point
    white_wins: float
    white_lead: float  # points, komi included


class Teacher:
    """A KataGo process fixed to one board size."""

    def __init__(self, program: Path, model: Path, size: int, folder: Path) -> None:
        self.size = size
        sizes = dict.fromkeys(("defaultBoardSize", "maxBoardSizeForNNBuffer"), str(size))
        config = folder / f"katago-{size}.cfg"
        # Other teachers read this file while it is being replaced.
        partial = config.with_suffix(f".{os.getpid()}")
        partial.write_text("".join(f"{k} = {v}\n" for k, v in (SETTINGS | sizes).items()))
        partial.replace(config)
        self.process = subprocess.Popen(
            [program, "gtp", "-model", model, "-config", config],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def ask(self, command: str) -> str:
        """Sends one command and returns its reply."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(command + "\n")
        self.process.stdin.flush()
        reply = ""
        while (line := self.process.stdout.readline()).strip():
            reply += line
        if not reply.startswith("="):
            raise RuntimeError(f"KataGo answered {command!r} with {reply!r}")
        return reply[1:]

    def play(self, black: bool, point: int) -> None:
        """Plays a point, or passes when it is one past the last."""
        row, column = divmod(point, self.size)
        vertex = "pass" if row == self.size else f"{COLUMNS[column]}{self.size - row}"
        self.ask(f"play {'b' if black else 'w'} {vertex}")

    def opinion(self, symmetry: int) -> Opinion:
        """Evaluates the current position once."""
        words = self.ask(f"kata-raw-nn {symmetry}").split()

        def after(name: str, count: int = 1) -> NDArray[np.float32]:
            start = words.index(name) + 1
            return np.array(words[start : start + count], dtype=np.float32)

        points = self.size**2
        return Opinion(
            policy=np.concatenate([after("policy", points), after("policyPass")]),
            white_owns=after("whiteOwnership", points),
            white_wins=float(after("whiteWin")[0]),
            white_lead=float(after("whiteLead")[0]),
        )

    def close(self) -> None:
        """Ends the process."""
        self.process.communicate("quit\n", timeout=30)
