// The engine plays both sides of a game of Connect Four, and prints the moves and the last board.

#include <plyweight.h>
#include <stdio.h>

// The number in the game's definition.
#define FOUR 128

static PW_BUFFER(memory, PW_BYTES_MICRO);

int main(void) {
    pw_config config = {.game = FOUR, .level = PW_MICRO, .seed = 1};
    pw_player *player;
    int32_t result = pw_init(memory, sizeof memory, &config, &player);
    if (result < 0) {
        puts(pw_error_text(result));
        return 1;
    }

    // `pw_think` refuses once the game is over.
    while (pw_think(player, PW_GOAL_MOVE) == PW_OK) {
        while (pw_step(player, 500) == PW_THINKING) {
        }
        char name[8];
        pw_move_text(player, pw_best(player), name, sizeof name);
        printf("%s ", name);
        pw_play(player, pw_best(player));
    }

    pw_status status;
    uint8_t cells[7 * 6];
    pw_get_status(player, &status);
    int32_t count = pw_board(player, cells, sizeof cells);
    for (int32_t square = 0; square < count; square++) {
        printf("%c%c", square % status.size ? ' ' : '\n', ".XO"[PW_PIECE(cells[square])]);
    }
    const char *results[] = {"A draw.", "Black wins.", "White wins."};
    printf("\n%s\n", results[status.winner]);
    return 0;
}
