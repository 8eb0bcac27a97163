/* Plyweight: a game engine in memory that you lend. It has no globals, heap or recursion.
 * A negative result is a PW_ERR code, and then nothing has changed. */

#ifndef PLYWEIGHT_H
#define PLYWEIGHT_H

/* `cargo xtask header` generates this file. */

#include <stddef.h>
#include <stdint.h>

// Declares a buffer that is aligned for `pw_init`: `static PW_BUFFER(memory, PW_BYTES_MICRO);`
#define PW_BUFFER(name, bytes) uint64_t name[((bytes) + 7) / 8]

// The parts of a cell of `pw_board`: whose piece is there; who gets it in Go's count; and its
// detail, which in LOAPS is the square's bonus, and in chess is 1 to 6 for P, N, B, R, Q, K.
#define PW_PIECE(cell) ((cell) & 3)
#define PW_OWNER(cell) ((cell) >> 2 & 3)
#define PW_DETAIL(cell) ((cell) >> 4)

// Results.
#define PW_OK 0
#define PW_THINKING 1
#define PW_ERR_POINTER -1
#define PW_ERR_ARGUMENT -2
#define PW_ERR_MEMORY -3
#define PW_ERR_BUFFER -4
#define PW_ERR_UNSUPPORTED -5
#define PW_ERR_ILLEGAL -6
#define PW_ERR_OCCUPIED -7
#define PW_ERR_SUICIDE -8
#define PW_ERR_KO -9
#define PW_ERR_RECORD_FULL -10
#define PW_ERR_NO_MOVE -11
#define PW_ERR_GAME_OVER -12
#define PW_ERR_BAD_SAVE -13
#define PW_ERR_NEWER_SAVE -14
#define PW_ERR_NO_SCORE -15
#define PW_ERR_BAD_STATE -16

// Games.
#define PW_GO 1
#define PW_OTHELLO 2
#define PW_LOA 3
#define PW_LOAPS 4
#define PW_ATOMIC 5
#define PW_PLANET_WARS 6

// Levels, from the weakest. `PW_LOOKAHEAD` is Dailey's method, which needs no network.
#define PW_BEGINNER 1
#define PW_CASUAL 2
#define PW_CLUB 3
#define PW_MICRO 4
#define PW_POCKET 5
#define PW_MAX 6
#define PW_LOOKAHEAD 16

// Buffer sizes. The levels below `PW_MICRO` play 9x9 in its size, and any board in `PW_POCKET`'s.
#define PW_BYTES_HANDLE 512
#define PW_BYTES_LOOKAHEAD (PW_BYTES_HANDLE + 6144)
#define PW_BYTES_MICRO (PW_BYTES_HANDLE + 12288)
#define PW_BYTES_POCKET (PW_BYTES_HANDLE + 49152)
#define PW_BYTES_MAX (PW_BYTES_HANDLE + 1048576)

// Sides and winners.
#define PW_NOBODY 0
#define PW_BLACK 1
#define PW_WHITE 2

// Goals: a move; a move that captures dead stones before it passes; a hint; the score.
#define PW_GOAL_MOVE 0
#define PW_GOAL_CLEANUP 1
#define PW_GOAL_HINT 2
#define PW_GOAL_SCORE 3

// In place of a square, which is `row * size + column` from the top left.
#define PW_NO_SQUARE -1

// Plays Planet Wars. It lives in your buffer as a player does. Player 1 is `PW_BLACK`.
typedef struct pw_bot pw_bot;

// It lives at the start of your buffer, which must not move. There is nothing to free.
typedef struct pw_player pw_player;

// A game and a level. Start from all zeros, which is 9x9 Go at `PW_MICRO`.
typedef struct {
  // With the level and the calls that you make, it decides every move.
  uint64_t seed;
  uint8_t game;
  uint8_t level;
  uint8_t size;
  uint8_t handicap;
  // Go's komi in half points, if `has_komi`. Otherwise it is 15, or 1 with a handicap.
  int16_t komi;
  uint16_t has_komi;
  // If not 0, these replace the level's bytes (less the handle's), playouts, nodes and time.
  uint32_t memory;
  uint32_t playouts;
  uint32_t nodes;
  uint32_t milliseconds;
  // Must be zeros.
  uint32_t reserved[8];
} pw_config;

// How the game stands.
typedef struct {
  uint8_t game;
  uint8_t size;
  uint8_t to_move;
  // 1 once the game is over. In Go, `winner` takes all stones to be alive: see `pw_score`.
  uint8_t over;
  uint8_t winner;
  // Hundredths of the current thought that are done.
  uint8_t progress;
  // Entries in the record, a handicap's among them.
  uint16_t moves;
  // Black's and White's captures in Go, points in LOAPS, or else pieces.
  uint16_t tally[2];
  // The last entry's side, or `PW_NOBODY`, and its squares, or `PW_NO_SQUARE`.
  int16_t last_side;
  int16_t last_from;
  int16_t last_to;
  uint16_t reserved[7];
} pw_status;

// Coordinates are in millionths of a turn's flight.
typedef struct {
  int32_t x;
  int32_t y;
  uint32_t ships;
  uint8_t growth;
  uint8_t owner;
  uint8_t reserved[2];
} pw_planet;

// `turns_left` is 1 for ships that land at the end of this turn.
typedef struct {
  uint32_t ships;
  uint8_t owner;
  uint8_t destination;
  uint8_t turns_left;
  uint8_t reserved;
} pw_fleet;

// Planets are numbered from 0.
typedef struct {
  uint32_t ships;
  uint8_t source;
  uint8_t destination;
  uint8_t reserved[2];
} pw_order;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A result in words, for any number.
const char *pw_error_text(int32_t result);

// The least `memory` with which this game and level start. The buffer takes the handle's too.
int32_t pw_least_memory(const pw_config *config);

// Says whether a buffer of `bytes` could start this game.
int32_t pw_check(size_t bytes, const pw_config *config);

// Starts a game in `buffer`, which is aligned to 8 bytes, and sets `*player`.
int32_t pw_init(void *buffer, size_t bytes, const pw_config *config, pw_player **player);

// Starts another game in the same buffer.
int32_t pw_new_game(pw_player *player, const pw_config *config);

// Writes the game and a `tag` of your own, and returns the length. With null it only measures.
int32_t pw_save(const pw_player *player, uint32_t tag, uint8_t *save, size_t room);

// Replaces the game by a saved one, at the current level. `tag` may be null.
int32_t pw_restore(pw_player *player, const uint8_t *save, size_t bytes, uint32_t *tag);

// Fills `*status`.
int32_t pw_get_status(const pw_player *player, pw_status *status);

// Writes a cell for each square, and returns their number.
int32_t pw_board(const pw_player *player, uint8_t *cells, size_t room);

// Writes the legal moves, and returns their number. With null it only counts.
int32_t pw_legal_moves(const pw_player *player, uint16_t *moves, size_t room);

// The mover's move between two squares. A stone comes from `PW_NO_SQUARE`, and a pass goes there.
int32_t pw_move_at(const pw_player *player, int32_t from, int32_t to);

// Writes two numbers: the square that a move comes from, and the one that it goes to.
int32_t pw_move_squares(const pw_player *player, int32_t move, int32_t *squares);

// The mover's move with a name such as "E5", "pass", "b1-b3", "e7e8n" or "Nf3".
int32_t pw_parse_move(const pw_player *player, const char *text);

// Writes a move's name, for which 8 bytes are enough, and returns its length.
int32_t pw_move_text(const pw_player *player, int32_t move, char *text, size_t room);

// Makes a move if it is legal, and ends any thought.
int32_t pw_play(pw_player *player, int32_t move);

// Takes back the last move, and returns it. A handicap stays.
int32_t pw_undo(pw_player *player);

// Starts a thought. The work happens in `pw_step`.
int32_t pw_think(pw_player *player, uint8_t goal);

// Works for `budget` units of about 450 instructions. Returns `PW_THINKING` until it is done.
int32_t pw_step(pw_player *player, uint32_t budget);

// With `milliseconds` in the config, say between steps how long ago `pw_think` was called.
int32_t pw_elapsed(pw_player *player, uint32_t milliseconds);

// The best move so far. It is legal, and there is one from `pw_think` on.
int32_t pw_best(const pw_player *player);

// Sets Black's lead in half points. Go has one after a thought with `PW_GOAL_SCORE`.
int32_t pw_score(const pw_player *player, int32_t *lead);

// The least `memory` for a map. The contest's have up to 30 planets and trips of 30 turns.
int32_t pw_bot_least_memory(uint8_t planets, uint8_t longest_trip);

// As `pw_init`, with `PW_PLANET_WARS` as the game. Level 0 is `PW_POCKET`. It has no map yet.
int32_t pw_bot_init(void *buffer, size_t bytes, const pw_config *config, pw_bot **bot);

// Replaces the state by the contest's text: a map, or a turn's `P` and `F` lines.
int32_t pw_bot_read(pw_bot *bot, const char *text);

// Replaces the state by these planets and fleets. `fleets` may be null if there are none.
int32_t pw_bot_set(pw_bot *bot,
                   const pw_planet *planets,
                   size_t planet_count,
                   const pw_fleet *fleets,
                   size_t fleet_count);

// Replaces the state by a symmetric map like the contest's.
int32_t pw_bot_random_map(pw_bot *bot, uint32_t seed);

// Writes why the last state was refused, in at most 100 bytes, and returns its line, or else 0.
int32_t pw_bot_fault(const pw_bot *bot, char *text, size_t room);

// Writes the planets, and returns their number. With null it only counts.
int32_t pw_bot_planets(const pw_bot *bot, pw_planet *planets, size_t room);

// The same for the ships in flight: one fleet for each turn, destination and owner.
int32_t pw_bot_fleets(const pw_bot *bot, pw_fleet *fleets, size_t room);

// Starts a thought for a side. `turns_left` is 200 on a contest game's first turn.
int32_t pw_bot_think(pw_bot *bot, uint8_t player, uint16_t turns_left);

// As `pw_step`.
int32_t pw_bot_step(pw_bot *bot, uint32_t budget);

// As `pw_elapsed`.
int32_t pw_bot_elapsed(pw_bot *bot, uint32_t milliseconds);

// Ends the thought, writes its best orders, and returns their number. With null it only counts.
int32_t pw_bot_orders(pw_bot *bot, pw_order *orders, size_t room);

// Obeys one of a side's orders, if it is legal, and drops any thought.
int32_t pw_bot_launch(pw_bot *bot, uint8_t player, const pw_order *order);

// Ends the turn, once both sides have launched. Returns 1 if a side has nothing left, or else 0.
int32_t pw_bot_advance(pw_bot *bot);

// The side that would win if the game ended now, or `PW_NOBODY` for a draw.
int32_t pw_bot_leader(const pw_bot *bot);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PLYWEIGHT_H */
