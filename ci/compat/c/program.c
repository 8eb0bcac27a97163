// A program that was written for release edfdf0d. It calls every function of that release's header.
//
// Never edit it to follow a change in the library: if it fails, the library has broken that
// release's users. Its checks rest on the games' rules, so they hold whichever moves are picked.

#include <plyweight.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(claim) ((claim) ? (void)0 : fail(__LINE__, #claim))

// The sizes are compiled in, so today's library has to fit the released ones.
static PW_BUFFER(memory, PW_BYTES_MAX);

static void fail(int line, const char *claim) {
    fprintf(stderr, "line %d: %s\n", line, claim);
    exit(EXIT_FAILURE);
}

static void think(pw_player *player, uint8_t goal) {
    int32_t result = pw_think(player, goal);
    EXPECT(result == PW_OK && pw_elapsed(player, 0) >= 0);
    while ((result = pw_step(player, 500)) == PW_THINKING) {
    }
    EXPECT(result == PW_OK);
}

static void each_level_fits_its_buffer(void) {
    const uint8_t levels[] = {PW_BEGINNER, PW_CASUAL, PW_CLUB,     PW_MICRO,
                              PW_POCKET,   PW_MAX,    PW_LOOKAHEAD};
    const size_t bytes[] = {PW_BYTES_MICRO,  PW_BYTES_MICRO, PW_BYTES_MICRO,    PW_BYTES_MICRO,
                            PW_BYTES_POCKET, PW_BYTES_MAX,   PW_BYTES_LOOKAHEAD};
    for (size_t index = 0; index < sizeof levels; index++) {
        pw_config config = {.level = levels[index]};
        int32_t least = pw_least_memory(&config);
        EXPECT(least > 0 && (size_t)least + PW_BYTES_HANDLE <= bytes[index]);
        EXPECT(pw_check(bytes[index], &config) == PW_OK);
        EXPECT(pw_check(PW_BYTES_HANDLE, &config) == PW_ERR_MEMORY);
    }
}

static void a_game_is_played_saved_and_restored(uint8_t game, int32_t first_moves) {
    pw_config config = {.game = game, .level = PW_MICRO, .seed = 1};
    pw_player *player;
    uint16_t moves[128];
    EXPECT(pw_init(memory, PW_BYTES_MICRO, &config, &player) == PW_OK);
    EXPECT(pw_legal_moves(player, moves, 128) == first_moves);
    EXPECT(pw_play(player, moves[0]) == PW_OK && pw_undo(player) == moves[0]);

    pw_status status;
    for (int count = 1; count <= 4; count++) {
        char name[8];
        int32_t squares[2];
        think(player, PW_GOAL_MOVE);
        int32_t best = pw_best(player);
        EXPECT(pw_move_text(player, best, name, sizeof name) > 0);
        EXPECT(pw_parse_move(player, name) == best);
        EXPECT(pw_move_squares(player, best, squares) == PW_OK);
        EXPECT(pw_move_at(player, squares[0], squares[1]) == best);
        EXPECT(pw_play(player, best) == PW_OK && pw_get_status(player, &status) == PW_OK);
        EXPECT(status.game == game && status.moves == count);
        EXPECT(status.last_from == squares[0] && status.last_to == squares[1]);
    }

    uint8_t save[256], before[81], after[81];
    uint32_t tag = 0;
    int32_t cells = pw_board(player, before, sizeof before);
    int32_t length = pw_save(player, 7, save, sizeof save);
    EXPECT(cells == status.size * status.size && length == pw_save(player, 7, NULL, 0));
    EXPECT(pw_new_game(player, &config) == PW_OK && pw_undo(player) == PW_ERR_NO_MOVE);
    EXPECT(pw_restore(player, save, (size_t)length - 1, &tag) == PW_ERR_BAD_SAVE);
    EXPECT(pw_restore(player, save, (size_t)length, &tag) == PW_OK && tag == 7);
    EXPECT(pw_board(player, after, sizeof after) == cells && !memcmp(before, after, (size_t)cells));
}

static void go_is_refereed_and_counted(void) {
    pw_config config = {.level = PW_MICRO, .size = 5, .komi = 3, .has_komi = 1};
    pw_player *player;
    EXPECT(pw_init(memory, PW_BYTES_MICRO, &config, &player) == PW_OK);
    const char *names[] = {"A2", "A1", "B1"};
    for (int index = 0; index < 3; index++) {
        EXPECT(pw_play(player, pw_parse_move(player, names[index])) == PW_OK);
    }
    EXPECT(pw_play(player, pw_parse_move(player, "A1")) == PW_ERR_SUICIDE);
    EXPECT(pw_play(player, pw_parse_move(player, "A2")) == PW_ERR_OCCUPIED);
    EXPECT(pw_play(NULL, 0) == PW_ERR_POINTER && strlen(pw_error_text(PW_ERR_POINTER)) > 0);

    pw_status status;
    uint8_t cells[25];
    EXPECT(pw_get_status(player, &status) == PW_OK && status.to_move == PW_WHITE);
    EXPECT(status.tally[0] == 1 && status.tally[1] == 0 && status.last_side == PW_BLACK);
    EXPECT(pw_board(player, cells, 24) == PW_ERR_BUFFER && pw_board(player, cells, 25) == 25);
    EXPECT(PW_PIECE(cells[20]) == PW_NOBODY && PW_PIECE(cells[21]) == PW_BLACK);

    int32_t lead, area = 0;
    EXPECT(pw_score(player, &lead) == PW_ERR_NO_SCORE);
    think(player, PW_GOAL_SCORE);
    EXPECT(pw_score(player, &lead) == PW_OK && pw_board(player, cells, 25) == 25);
    for (int square = 0; square < 25; square++) {
        area += (PW_OWNER(cells[square]) == PW_BLACK) - (PW_OWNER(cells[square]) == PW_WHITE);
    }
    EXPECT(lead == 2 * area - config.komi);
}

static void planet_wars_is_refereed_and_played(void) {
    pw_config config = {.game = PW_PLANET_WARS, .level = PW_POCKET, .nodes = 50};
    pw_bot *bot;
    char fault[100];
    EXPECT(pw_bot_least_memory(30, 30) + PW_BYTES_HANDLE <= PW_BYTES_POCKET);
    EXPECT(pw_bot_init(memory, PW_BYTES_POCKET, &config, &bot) == PW_OK);
    EXPECT(pw_bot_read(bot, "P 0 0 1 50 5\nQ") == PW_ERR_BAD_STATE);
    EXPECT(pw_bot_fault(bot, fault, sizeof fault) == 2);
    EXPECT(pw_bot_read(bot, "P 0 0 1 50 5\nP 0 1.5 2 10 5") == PW_OK);

    pw_planet planets[2];
    pw_fleet fleet;
    const pw_order attack = {.ships = 30, .source = 0, .destination = 1};
    EXPECT(pw_bot_launch(bot, PW_BLACK, &attack) == PW_OK);
    EXPECT(pw_bot_planets(bot, planets, 2) == 2 && pw_bot_fleets(bot, &fleet, 1) == 1);
    EXPECT(planets[0].ships == 20 && planets[1].y == 1500000 && planets[1].owner == PW_WHITE);
    EXPECT(fleet.ships == 30 && fleet.destination == 1 && fleet.turns_left == 2);
    EXPECT(pw_bot_set(bot, planets, 2, &fleet, 1) == PW_OK && pw_bot_advance(bot) == 0);
    EXPECT(pw_bot_advance(bot) == 1 && pw_bot_leader(bot) == PW_BLACK);

    int32_t launched = 0;
    EXPECT(pw_bot_random_map(bot, 1) == PW_OK);
    for (uint16_t left = 200; left > 190; left--) {
        pw_order orders[180];
        EXPECT(pw_bot_think(bot, PW_BLACK, left) == PW_OK && pw_bot_elapsed(bot, 0) >= 0);
        while (pw_bot_step(bot, 1000) == PW_THINKING) {
        }
        int32_t count = pw_bot_orders(bot, orders, 180);
        EXPECT(count >= 0);
        for (int32_t index = 0; index < count; index++, launched++) {
            EXPECT(pw_bot_launch(bot, PW_BLACK, &orders[index]) == PW_OK);
        }
        EXPECT(pw_bot_advance(bot) >= 0);
    }
    EXPECT(launched > 0);
}

int main(void) {
    each_level_fits_its_buffer();
    a_game_is_played_saved_and_restored(PW_GO, 82);
    a_game_is_played_saved_and_restored(PW_OTHELLO, 4);
    a_game_is_played_saved_and_restored(PW_LOA, 36);
    a_game_is_played_saved_and_restored(PW_LOAPS, 24);
    a_game_is_played_saved_and_restored(PW_ATOMIC, 20);
    go_is_refereed_and_counted();
    planet_wars_is_refereed_and_played();
    return 0;
}
