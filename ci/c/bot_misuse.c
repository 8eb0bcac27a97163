// As misuse.c, for the Planet Wars bot.

#include "checks.h"

#define MOST 200

static void refusals(pw_bot *bot) {
    char text[100];
    pw_order order = {.source = 0, .destination = 1, .ships = 51};
    EXPECT(pw_bot_least_memory(30, 30) + PW_BYTES_HANDLE <= PW_BYTES_POCKET);
    EXPECT(pw_bot_think(bot, PW_BLACK, 200) == PW_ERR_BAD_STATE);
    EXPECT(pw_bot_read(bot, "P 0 0 1 50 5\r\nP 0 3 2 9 1 # \xff\r\n") == PW_OK);
    EXPECT(pw_bot_read(bot, "P 0 0 1 50 5\n\nP 0 3 2 9") == PW_ERR_BAD_STATE);
    EXPECT(pw_bot_fault(bot, text, 99) == PW_ERR_BUFFER && pw_bot_fault(bot, text, 100) == 3);
    EXPECT(strncmp(text, "line 3: expected P", 18) == 0 && pw_bot_planets(bot, NULL, 0) == 2);
    EXPECT(pw_bot_launch(bot, PW_BLACK, &order) == PW_ERR_ILLEGAL);
    EXPECT(pw_bot_launch(bot, PW_NOBODY, &order) == PW_ERR_ARGUMENT);
    EXPECT(pw_bot_read(bot, NULL) == PW_ERR_POINTER && pw_bot_step(NULL, 1) == PW_ERR_POINTER);
    EXPECT(pw_step((pw_player *)bot, 1) == PW_ERR_POINTER);
    order.ships = 50;
    EXPECT(pw_bot_launch(bot, PW_BLACK, &order) == PW_OK && pw_bot_fleets(bot, NULL, 0) == 1);
    EXPECT(!pw_bot_advance(bot) && !pw_bot_advance(bot) && pw_bot_advance(bot) == 1);
    EXPECT(pw_bot_leader(bot) == PW_BLACK);
}

static int32_t set_at_random(pw_bot *bot) {
    size_t counts[2] = {below(14), seldom(30)};
    pw_planet *planets = room(counts[0] * sizeof *planets);
    pw_fleet *fleets = room(counts[1] * sizeof *fleets);
    uint32_t width = 1000000 << below(8), most = 10 << below(20);
    for (size_t i = 0; i < counts[0]; i++) {
        planets[i] = (pw_planet){.x = below(width),
                                 .y = -(int32_t)below(width),
                                 .ships = below(most),
                                 .growth = below(2) ? below(6) : below(102),
                                 .owner = below(3)};
    }
    for (size_t i = 0; i < counts[1]; i++) {
        fleets[i] = (pw_fleet){.ships = below(most),
                               .owner = 1 + below(2),
                               .destination = below(counts[0] + !counts[0]),
                               .turns_left = 1 + below(3)};
    }
    int32_t result = pw_bot_set(bot, planets, counts[0], fleets, counts[1]);
    free(planets);
    free(fleets);
    return result;
}

static int32_t random_call(pw_bot *bot) {
    static uint8_t thinker;
    size_t length = below(40);
    void *buffer = room(length * sizeof(pw_planet));
    pw_order orders[MOST] = {{.ships = below(200), .source = below(9), .destination = below(35)}};
    int32_t result = PW_OK;
    switch (below(12)) {
    case 0:
        result = below(9)   ? pw_bot_leader(bot)
                 : below(3) ? set_at_random(bot)
                            : pw_bot_random_map(bot, below(999));
        break;
    case 1:
        result =
            below(2) ? pw_bot_planets(bot, buffer, length) : pw_bot_fleets(bot, buffer, length);
        break;
    case 2:
        result = pw_bot_launch(bot, below(4), orders);
        break;
    case 3:
        result = pw_bot_advance(bot);
        break;
    case 4:
        result = pw_bot_elapsed(bot, below(100) << seldom(26));
        break;
    case 5:
    case 6: {
        uint8_t side = below(4);
        result = pw_bot_think(bot, side, below(2) ? below(200) : below(65536));
        thinker = result == PW_OK ? side : thinker;
        break;
    }
    case 7:
    case 8:
        for (int32_t count = pw_bot_orders(bot, orders, MOST); count > 0;) {
            EXPECT(pw_bot_launch(bot, thinker, &orders[--count]) == PW_OK);
        }
        break;
    default:
        result = pw_bot_step(bot, below(30000));
    }
    free(buffer);
    return result;
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    state = strtoull(argv[2], NULL, 10);
    pw_config config = {.game = PW_PLANET_WARS, .seed = state, .nodes = 300, .milliseconds = 90};
    pw_bot *bot;
    void *memory = room(PW_BYTES_POCKET);
    EXPECT(pw_bot_init(memory, PW_BYTES_MICRO, &config, &bot) == PW_ERR_MEMORY);
    EXPECT(pw_bot_init(memory, PW_BYTES_POCKET, &config, &bot) == PW_OK);
    refusals(bot);
    static pw_planet before[MOST], after[MOST];
    for (long calls = strtol(argv[1], NULL, 10); calls > 0; calls--) {
        int32_t count = pw_bot_planets(bot, before, MOST);
        if (random_call(bot) < 0) {
            EXPECT(pw_bot_planets(bot, after, MOST) == count &&
                   !memcmp(before, after, count * sizeof *after));
        }
    }
    free(memory);
    return EXIT_SUCCESS;
}
