/** @type {readonly Level[]} */
export const LEVELS: readonly Level[];
/** A call that was refused, and changed nothing. */
export class PlyweightError extends Error {
    /** @param {string} message @param {number} code One of plyweight.h's `PW_ERR` codes. */
    constructor(message: string, code: number);
    code: number;
}
/** One game, and an engine that plays either side. Each has its own 1 MiB of memory. */
export class Player {
    /**
     * @param {Options} [options]
     * @param {BufferSource} [wasm] plyweight.wasm, if it cannot be fetched from beside this module.
     */
    static create(options?: Options, wasm?: BufferSource): Promise<Player>;
    /** @private @param {WebAssembly.Instance} instance @param {Options} options */
    private constructor();
    /** @param {Options} [options] */
    newGame(options?: Options): void;
    /** Whether `newGame` would take these options. @param {Options} options */
    canStart(options: Options): boolean;
    /** @returns {Position} */
    position(): Position;
    legalMoves(): string[];
    /**
     * The name of the move to a square. It may be illegal.
     * @param {number} to @param {number} [from] Where the piece stands, in a game that moves them.
     */
    moveAt(to: number, from?: number): string;
    /** Where a move comes from and goes to. @param {string} move */
    squares(move: string): {
        from: number | null;
        to: number | null;
    };
    /** @param {string} move Such as "E5" or "pass". */
    play(move: string): void;
    /** Takes back one move, and returns it. */
    undo(): string;
    /**
     * Thinks in short bursts, so that the page stays responsive. It gives the best move, which it
     * does not play; or null for the score, or if the game changes or another thought starts first.
     * @param {Goal} [goal] @param {(fraction: number) => void} [onProgress]
     * @returns {Promise<string | null>}
     */
    think(goal?: Goal, onProgress?: (fraction: number) => void): Promise<string | null>;
    /** The game, in the bytes that every port reads. @param {number} [tag] 32 bits of your own. */
    save(tag?: number): Uint8Array<ArrayBuffer>;
    /** Replaces the game by a saved one, and returns its tag. @param {Uint8Array} bytes */
    restore(bytes: Uint8Array): number;
    #private;
}
export type Game = "go" | "othello" | "loa" | "loaps" | "atomic";
export type Level = "beginner" | "casual" | "club" | "micro" | "pocket" | "max";
export type Side = "black" | "white";
export type Goal = "move" | "cleanup" | "hint" | "score";
export type Options = {
    /**
     * Go by default.
     */
    game?: Game | undefined;
    /**
     * `pocket` by default.
     */
    level?: Level | undefined;
    size?: number | undefined;
    handicap?: number | undefined;
    /**
     * In points.
     */
    komi?: number | undefined;
    /**
     * Random by default.
     */
    seed?: number | bigint | undefined;
};
/**
 * A square is `row * size + column`, from the top left.
 */
export type Position = {
    game: Game;
    size: number;
    /**
     * Owners come with Go's count, bonuses with LOAPS, and kinds, from "P" to "K", with chess.
     */
    cells: {
        piece: Side | null;
        owner: Side | null;
        bonus: number;
        kind: string | null;
    }[];
    toMove: Side;
    over: boolean;
    /**
     * By the rules alone. In Go, go by `lead`.
     */
    winner: Side | null;
    /**
     * Black's, in points. Go has one after a thought about the score.
     */
    lead: number | null;
    /**
     * The length of the record.
     */
    moves: number;
    /**
     * Captures in Go, points in LOAPS, or else pieces.
     */
    tally: Record<Side, number>;
    last: {
        side: Side;
        from: number | null;
        to: number | null;
    } | null;
};
