"""Labels Go positions with KataGo, trains the network, and writes the engine's weights.

Stop it at any time: the same command goes on from the finished shards and the last checkpoint.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from tqdm import tqdm

from label import label_shard

ROOT = Path(__file__).resolve().parents[3]
WEIGHTS = ROOT / "engine/src/games/go/network/weights.bin"
KATAGO = "katago=1.16.4=cpu*"
MODEL = "g170-b6c96-s175*.bin.gz"
HELD_OUT = (0, 1, 5, 8)  # two shards of 9x9, and one of each other size
LEAST_SHARDS = 20  # enough to leave every size for training


def board_size(index: int) -> int:
    """Of every ten shards, one is 13x13 and one is 19x19."""
    return {5: 13, 8: 19}.get(index % 10, 9)


def find_katago(prefix: Path) -> tuple[Path, Path]:
    """The program and its small network, from conda-forge's package. Installs that if need be."""
    if not (prefix / "bin/katago").exists():
        create = ["micromamba", "create", "-qy", "-c", "conda-forge", "-p", str(prefix), KATAGO]
        subprocess.run(create, check=True)
    return prefix / "bin/katago", min(prefix.rglob(MODEL))


def label(shards: list[Path], katago: Path, seed: int) -> None:
    """Makes the shards that are missing, on every core."""
    missing = [(index, shard) for index, shard in enumerate(shards) if not shard.exists()]
    if not missing:
        return
    program, model = find_katago(katago)
    pool = ProcessPoolExecutor()
    try:
        jobs = [
            pool.submit(label_shard, program, model, seed, board_size(index), index, shard)
            for index, shard in missing
        ]
        done = len(shards) - len(jobs)
        for job in tqdm(as_completed(jobs), "labelling", len(shards), initial=done):
            job.result()
    finally:
        pool.shutdown(cancel_futures=True)


def train(shards: list[Path], options: argparse.Namespace) -> None:
    """Builds the trainer for this processor, and runs it."""
    checkpoint = options.work / f"seed-{options.seed}-{len(shards)}-{options.steps}.checkpoint"
    command = ["cargo", "run", "--release", "--package", "go-trainer"]
    command += ["--target-dir", str(options.work / "target"), "--"]
    command += ["--steps", str(options.steps), "--seed", str(options.seed)]
    command += ["--checkpoint", str(checkpoint), "--out", str(options.out)]
    command += ["--held-out", *(str(shards[index]) for index in HELD_OUT), "--train"]
    command += [str(shard) for index, shard in enumerate(shards) if index not in HELD_OUT]
    environment = os.environ | {"RUSTFLAGS": "-Ctarget-cpu=native"}
    subprocess.run(command, cwd=ROOT, env=environment, check=True)


def main() -> None:
    """Reads the options, labels, then trains."""

    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=1, help="of the games and of the training")
    parser.add_argument("--shards", type=int, default=140, help="of 5,000 positions on 9x9")
    parser.add_argument("--steps", type=int, default=88_000, help="of 242 positions")
    parser.add_argument("--work", type=path, default=ROOT / "target/training", help="for the data")
    parser.add_argument("--out", type=path, default=WEIGHTS, help="for the weights")
    options = parser.parse_args()
    if options.shards < LEAST_SHARDS or options.steps < 1 or options.seed < 0:
        parser.error(f"it takes at least {LEAST_SHARDS} shards, one step, and a seed from 0 up")

    folder = options.work / f"seed-{options.seed}"
    folder.mkdir(parents=True, exist_ok=True)
    shards = [folder / f"{index:04}-{board_size(index)}.shard" for index in range(options.shards)]
    try:
        label(shards, options.work / "katago", options.seed)
        train(shards, options)
    except subprocess.CalledProcessError as error:
        sys.exit(f"error: {error.cmd[0]} failed")
    except (OSError, RuntimeError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
