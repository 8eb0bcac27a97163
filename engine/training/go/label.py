"""Plays games with KataGo's raw policy and keeps its opinion of every position."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from teacher import Teacher

SHARD_POSITIONS = {9: 5000, 13: 2000, 19: 1000}
SHARD_VERSION = 1
HANDICAP_SHARE = 0.08
MAX_KOMI = 60


def play_game(teacher: Teacher, rng: np.random.Generator, rows: dict[str, list[Any]]) -> None:
    """Adds one game to `rows`: a row for each move, with the labels of the position before it."""
    size = teacher.size
    points = size * size
    teacher.ask("clear_board")
    komi = 7.5
    teacher.ask(f"komi {komi}")
    handicap = int(rng.integers(2, size // 2 + 1)) if rng.random() < HANDICAP_SHARE else 0
    noise = rng.uniform(0.0, 0.08)
    temperature = rng.uniform(0.8, 1.5)
    plays_out = rng.random() < 0.3
    black, passes = True, 0
    for turn in range(2 * points):
        opinion = teacher.opinion(int(rng.integers(8)))
        legal = ~np.isnan(opinion.policy)
        policy = np.nan_to_num(opinion.policy)
        weights = policy.astype(np.float64) ** (1 / (temperature * (1.5 if turn < 6 else 1)))
        if rng.random() < noise and legal[:points].any():
            weights = legal.astype(np.float64)
            weights[points] = 0
        # A handicap is Black's first moves, each answered by a pass.
        if turn < 2 * handicap - 2:
            weights[points] = 0
            if not black:
                weights = (np.arange(points + 1) == points).astype(np.float64)
        move = int(rng.choice(points + 1, p=weights / weights.sum()))

        sign = -1 if black else 1
        rows["turn"].append(turn)
        rows["move"].append(move)
        rows["komi"].append(sign * komi)
        rows["policy"].append(np.round(policy * 65535))
        rows["owns"].append(np.round(sign * 127 * opinion.white_owns).astype(np.int8))
        rows["wins"].append(0.5 + sign * (opinion.white_wins - 0.5))
        rows["lead"].append(sign * opinion.white_lead)

        passes = passes + 1 if move == points else 0
        settled = np.mean(np.abs(opinion.white_owns) > 0.9) > 0.93
        if passes == 2 or (settled and not plays_out and rng.random() < 0.3):
            return
        teacher.play(black, move)
        black = not black
        # Moving the komi keeps the game close, so the teacher goes on fighting for points.
        if not 0.05 < opinion.white_wins < 0.95 and rng.random() < 0.5:
            fair = komi - opinion.white_lead + rng.normal(0, 3)
            komi = float(np.clip(np.floor(fair), -MAX_KOMI, MAX_KOMI)) + 0.5
            teacher.ask(f"komi {komi}")


def label_shard(program: Path, model: Path, seed: int, size: int, index: int, out: Path) -> None:
    """Writes one shard, whole or not at all. Its labels are from the mover's side."""
    teacher = Teacher(program, model, size, out.parent)
    rng = np.random.default_rng([seed, size, index])
    rows: dict[str, list[Any]] = defaultdict(list)
    try:
        while len(rows["move"]) < SHARD_POSITIONS[size]:
            play_game(teacher, rng, rows)
    finally:
        teacher.close()
    write_shard(rows, size, out)


def write_shard(rows: dict[str, list[Any]], size: int, out: Path) -> None:
    """A shard is `PWL`, the version, the board size, then these fields for each position."""
    fields = [
        ("turn", "<u2"),  # 0 starts a game
        ("move", "<u2"),  # row by row; one past the last point is a pass
        ("komi", "<f4"),  # points that the mover receives
        ("wins", "<f4"),
        ("lead", "<f4"),
        ("policy", f"{size * size + 1}<u2"),  # out of 65535
        ("owns", f"{size * size}i1"),  # out of 127
    ]
    table = np.zeros(len(rows["turn"]), fields)
    for name, _ in fields:
        table[name] = rows[name]
    partial = out.with_suffix(".partial")
    partial.write_bytes(b"PWL" + bytes([SHARD_VERSION, size]) + table.tobytes())
    partial.rename(out)
