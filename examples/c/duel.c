// Two players, each in its own buffer, play a game of 9x9 Go. It is C and C++, for any machine.

#include <plyweight.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static PW_BUFFER(black_memory, PW_BYTES_MICRO);
static PW_BUFFER(white_memory, PW_BYTES_MICRO);

static int32_t check(int32_t result) {
    if (result < 0) {
        printf("error: %s\n", pw_error_text(result));
        exit(EXIT_FAILURE);
    }
    return result;
}

static void think(pw_player *player, uint8_t goal) {
    check(pw_think(player, goal));
    while (check(pw_step(player, 500)) == PW_THINKING) {
        // Poll the keys, feed the watchdog, draw a frame.
    }
}

int main(void) {
    pw_config config;
    memset(&config, 0, sizeof config);
    config.level = PW_MICRO;
    config.seed = 1;
    pw_player *black, *white;
    check(pw_init(black_memory, sizeof black_memory, &config, &black));
    check(pw_init(white_memory, sizeof white_memory, &config, &white));

    pw_status status;
    while (check(pw_get_status(black, &status)) == PW_OK && !status.over) {
        pw_player *mover = status.to_move == PW_BLACK ? black : white;
        think(mover, PW_GOAL_MOVE);
        int32_t move = check(pw_best(mover));
        char name[8];
        check(pw_move_text(mover, move, name, sizeof name));
        printf("%s ", name);
        check(pw_play(black, move));
        check(pw_play(white, move));
    }

    uint8_t cells[9 * 9];
    int32_t lead;
    think(black, PW_GOAL_SCORE);
    check(pw_score(black, &lead));
    for (int32_t square = 0, count = check(pw_board(black, cells, sizeof cells)); square < count;
         square++) {
        printf("%c%c", square % status.size ? ' ' : '\n', ".XO"[PW_PIECE(cells[square])]);
    }
    int halves = abs((int)lead);
    printf("\n%s wins by %d.%d\n", lead > 0 ? "Black" : "White", halves / 2, halves % 2 * 5);
    return EXIT_SUCCESS;
}
