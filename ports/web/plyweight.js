// Plyweight as an ES module, over the C interface in plyweight.wasm.

/** @typedef {"go" | "othello" | "loa" | "loaps" | "atomic"} Game */
/** @typedef {"beginner" | "casual" | "club" | "micro" | "pocket" | "max"} Level */
/** @typedef {"black" | "white"} Side */
/** @typedef {"move" | "cleanup" | "hint" | "score"} Goal */
/**
 * @typedef {object} Options
 * @property {Game} [game] Go by default.
 * @property {Level} [level] `pocket` by default.
 * @property {number} [size]
 * @property {number} [handicap]
 * @property {number} [komi] In points.
 * @property {number | bigint} [seed] Random by default.
 */
/**
 * A square is `row * size + column`, from the top left.
 * @typedef {object} Position
 * @property {Game} game
 * @property {number} size
 * @property {{ piece: Side | null, owner: Side | null, bonus: number, kind: string | null }[]} cells
 * Owners come with Go's count, bonuses with LOAPS, and kinds, from "P" to "K", with chess.
 * @property {Side} toMove
 * @property {boolean} over
 * @property {Side | null} winner By the rules alone. In Go, go by `lead`.
 * @property {number | null} lead Black's, in points. Go has one after a thought about the score.
 * @property {number} moves The length of the record.
 * @property {Record<Side, number>} tally Captures in Go, points in LOAPS, or else pieces.
 * @property {{ side: Side, from: number | null, to: number | null } | null} last
 */

/** @type {readonly Game[]} */
const GAMES = ["go", "othello", "loa", "loaps", "atomic"];
/** @type {readonly Level[]} */
export const LEVELS = ["beginner", "casual", "club", "micro", "pocket", "max"];
/** @type {readonly Goal[]} */
const GOALS = ["move", "cleanup", "hint", "score"];
/** @type {readonly (Side | null)[]} */
const SIDES = [null, "black", "white"];

const PLAYER_BYTES = 512 + (1 << 20);
const SCRATCH_BYTES = 1 << 14;
const CONFIG_BYTES = 64;
/** Units of work between looks at the clock, and milliseconds before the page gets a turn. */
const [SLICE, BURST] = [2000, 8];

/** A call that was refused, and changed nothing. */
export class PlyweightError extends Error {
  /** @param {string} message @param {number} code One of plyweight.h's `PW_ERR` codes. */
  constructor(message, code) {
    super(message);
    this.name = "PlyweightError";
    this.code = code;
  }
}

/** @param {string} name @param {number} value @param {number} least @param {number} most */
function whole(name, value, least, most) {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${name} is out of range`);
  }
  return value;
}

/** @param {string} name @param {readonly string[]} names @param {string} value */
function place(name, names, value) {
  if (!names.includes(value)) throw new RangeError(`${name} must be one of ${names.join(", ")}`);
  return names.indexOf(value);
}

/** One game, and an engine that plays either side. Each has its own 1 MiB of memory. */
export class Player {
  /** @type {Record<string, (...values: number[]) => number>} */
  #calls;
  #scratch;
  #bytes;
  #view;
  #handle;
  /** It goes up whenever a thought is ended. */
  #epoch = 0;

  /**
   * @param {Options} [options]
   * @param {BufferSource} [wasm] plyweight.wasm, if it cannot be fetched from beside this module.
   */
  static async create(options = {}, wasm) {
    if (!wasm) {
      const response = await fetch(new URL("plyweight.wasm", import.meta.url));
      if (!response.ok) throw new Error(`cannot fetch plyweight.wasm: ${response.status}`);
      wasm = await response.arrayBuffer();
    }
    return new Player((await WebAssembly.instantiate(wasm)).instance, options);
  }

  /** @private @param {WebAssembly.Instance} instance @param {Options} options */
  constructor(instance, options) {
    const { memory, ...calls } = /** @type {any} */ (instance.exports);
    this.#calls = calls;
    this.#scratch = memory.grow(Math.ceil((SCRATCH_BYTES + PLAYER_BYTES) / 65536)) * 65536;
    this.#handle = this.#scratch + SCRATCH_BYTES;
    this.#bytes = new Uint8Array(memory.buffer, this.#scratch, SCRATCH_BYTES);
    this.#view = new DataView(memory.buffer, this.#scratch, SCRATCH_BYTES);
    this.#call("pw_init", PLAYER_BYTES, this.#configure(options), this.#scratch + CONFIG_BYTES);
  }

  /** @param {string} name @param {number[]} values */
  #call(name, ...values) {
    const result = this.#calls[name](this.#handle, ...values);
    if (result >= 0) return result;
    const text = new Uint8Array(this.#bytes.buffer, this.#calls.pw_error_text(result));
    throw new PlyweightError(String.fromCharCode(...text.subarray(0, text.indexOf(0))), result);
  }

  /** A call that ends any thought. @param {string} name @param {number[]} values */
  #change(name, ...values) {
    const result = this.#call(name, ...values);
    this.#epoch++;
    return result;
  }

  /** @param {Options} options */
  #configure({ game = "go", level = "pocket", size = 0, handicap = 0, komi, seed }) {
    this.#bytes.fill(0, 0, CONFIG_BYTES);
    this.#view.setBigUint64(0, BigInt(seed ?? Math.floor(Math.random() * 2 ** 32)), true);
    const names = [place("game", GAMES, game) + 1, place("level", LEVELS, level) + 1];
    this.#bytes.set([...names, whole("size", size, 0, 255), whole("handicap", handicap, 0, 255)], 8);
    if (komi !== undefined) {
      this.#view.setInt16(12, whole("komi", 2 * komi, -1000, 1000), true);
      this.#bytes[14] = 1;
    }
    return this.#scratch;
  }

  /** @param {number} move */
  #name(move) {
    const length = this.#call("pw_move_text", move, this.#scratch, 8);
    return String.fromCharCode(...this.#bytes.subarray(0, length));
  }

  /** @param {Options} [options] */
  newGame(options = {}) {
    this.#change("pw_new_game", this.#configure(options));
  }

  /** Whether `newGame` would take these options. @param {Options} options */
  canStart(options) {
    return this.#calls.pw_check(PLAYER_BYTES, this.#configure(options)) === 0;
  }

  /** @returns {Position} */
  position() {
    const cells = this.#bytes.slice(0, this.#call("pw_board", this.#scratch, SCRATCH_BYTES));
    const counted = this.#calls.pw_score(this.#handle, this.#scratch) >= 0;
    const lead = counted ? this.#view.getInt32(0, true) / 2 : null;
    this.#call("pw_get_status", this.#scratch);
    const [game, size, toMove, over, winner] = this.#bytes;
    const [moves, black, white, side, ...squares] = [6, 8, 10, 12, 14, 16].map((at) =>
      this.#view.getInt16(at, true),
    );
    const [from, to] = squares.map((square) => (square < 0 ? null : square));
    const mover = SIDES[side];
    return {
      game: GAMES[game - 1],
      size,
      cells: Array.from(cells, (cell) => ({
        piece: SIDES[cell & 3],
        owner: SIDES[(cell >> 2) & 3],
        bonus: GAMES[game - 1] === "loaps" ? cell >> 4 : 0,
        kind: GAMES[game - 1] === "atomic" ? ("PNBRQK"[(cell >> 4) - 1] ?? null) : null,
      })),
      toMove: SIDES[toMove] ?? "black",
      over: over !== 0,
      winner: SIDES[winner],
      lead,
      moves,
      tally: { black, white },
      last: mover && { side: mover, from, to },
    };
  }

  legalMoves() {
    const count = this.#call("pw_legal_moves", this.#scratch, SCRATCH_BYTES / 2);
    const moves = Array.from({ length: count }, (_, at) => this.#view.getUint16(2 * at, true));
    return moves.map((move) => this.#name(move));
  }

  /**
   * The name of the move to a square. It may be illegal.
   * @param {number} to @param {number} [from] Where the piece stands, in a game that moves them.
   */
  moveAt(to, from = -1) {
    return this.#name(this.#call("pw_move_at", whole("from", from, -1, 360), whole("to", to, 0, 360)));
  }

  /** Where a move comes from and goes to. @param {string} move */
  squares(move) {
    this.#call("pw_move_squares", this.#parse(move), this.#scratch);
    const [from, to] = [0, 4].map((at) => this.#view.getInt32(at, true));
    return { from: from < 0 ? null : from, to: to < 0 ? null : to };
  }

  /** @param {string} move */
  #parse(move) {
    const text = new TextEncoder().encode(move.trim().slice(0, 16).replaceAll("\0", "?"));
    this.#bytes.set([...text, 0]);
    return this.#call("pw_parse_move", this.#scratch);
  }

  /** @param {string} move Such as "E5" or "pass". */
  play(move) {
    this.#change("pw_play", this.#parse(move));
  }

  /** Takes back one move, and returns it. */
  undo() {
    return this.#name(this.#change("pw_undo"));
  }

  /**
   * Thinks in short bursts, so that the page stays responsive. It gives the best move, which it
   * does not play; or null for the score, or if the game changes or another thought starts first.
   * @param {Goal} [goal] @param {(fraction: number) => void} [onProgress]
   * @returns {Promise<string | null>}
   */
  async think(goal = "move", onProgress) {
    this.#change("pw_think", place("goal", GOALS, goal));
    for (const epoch = this.#epoch; epoch === this.#epoch; ) {
      for (const end = performance.now() + BURST; performance.now() < end; ) {
        if (this.#call("pw_step", SLICE) === 0) {
          return goal === "score" ? null : this.#name(this.#call("pw_best"));
        }
      }
      this.#call("pw_get_status", this.#scratch);
      onProgress?.(this.#bytes[5] / 100);
      await new Promise((resume) => setTimeout(resume));
    }
    return null;
  }

  /** The game, in the bytes that every port reads. @param {number} [tag] 32 bits of your own. */
  save(tag = 0) {
    return this.#bytes.slice(0, this.#call("pw_save", tag, this.#scratch, SCRATCH_BYTES));
  }

  /** Replaces the game by a saved one, and returns its tag. @param {Uint8Array} bytes */
  restore(bytes) {
    const save = bytes.subarray(0, SCRATCH_BYTES - 4);
    this.#bytes.set(save, 4);
    this.#change("pw_restore", this.#scratch + 4, save.length, this.#scratch);
    return this.#view.getUint32(0, true);
  }
}
