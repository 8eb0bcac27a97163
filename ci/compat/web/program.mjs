// program.mjs FOLDER: uses the web module in FOLDER as a program written for release edfdf0d does.
//
// Never edit it to follow a change in the module: if it fails, the module has broken that
// release's users. Its checks rest on the games' rules, so they hold whichever moves are picked.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { LEVELS, Player, PlyweightError } = await import(pathToFileURL(join(folder, "plyweight.js")).href);
const player = await Player.create({ level: "club", seed: 1n }, await readFile(join(folder, "plyweight.wasm")));

for (const level of ["beginner", "casual", "club", "micro", "pocket", "max"]) {
  assert(LEVELS.includes(level) && player.canStart({ level, size: 9, handicap: 2 }));
}
assert(!player.canStart({ size: 4 }));
assert.throws(() => player.newGame({ game: "" }), RangeError);

for (const game of ["go", "othello", "loa", "loaps", "atomic"]) {
  player.newGame({ game, level: "club", seed: 1 });
  const played = [];
  while (played.length < 4) {
    const { toMove } = player.position();
    const move = await player.think("move", (fraction) => assert(fraction >= 0 && fraction <= 1));
    assert(player.legalMoves().includes(move));
    const { from, to } = player.squares(move);
    if (to !== null) assert.equal(player.moveAt(to, from ?? undefined), move);
    player.play(move);
    played.push(move);
    const { side, from: lastFrom, to: lastTo } = player.position().last;
    assert.deepEqual([side, lastFrom, lastTo], [toMove, from, to]);
  }
  const position = player.position();
  assert.deepEqual([position.game, position.moves, position.cells.length], [game, 4, position.size ** 2]);
  const save = player.save(7);
  assert.equal(player.undo(), played[3]);
  player.newGame();
  assert.equal(player.restore(save), 7);
  assert.deepEqual(player.position(), position);
}

// Go: a capture, a refused suicide and the count.
player.newGame({ level: "club", size: 5, komi: 1.5, seed: 1 });
["A2", "A1", "B1"].forEach((move) => player.play(move));
const PW_ERR_SUICIDE = -8;
assert.throws(
  () => player.play("A1"),
  (error) => error instanceof PlyweightError && error.code === PW_ERR_SUICIDE,
);
assert.equal(player.position().lead, null);
assert.equal(await player.think("score"), null);
const { cells, lead, tally } = player.position();
const area = (side) => cells.filter(({ owner }) => owner === side).length;
assert.deepEqual([cells[20].piece, cells[21].piece, tally.black, tally.white], [null, "black", 1, 0]);
assert.equal(lead, area("black") - area("white") - 1.5);

// Atomic chess: a capture on f7 blows up Black's king.
player.newGame({ game: "atomic" });
assert.equal(player.position().cells[60].kind, "K");
["Nf3", "a6", "Ng5", "a5", "Nxf7"].forEach((move) => player.play(move));
assert.deepEqual([player.position().over, player.position().winner], [true, "white"]);
