// Plays both sides of a game of Planet Wars, and prints each turn's orders.

#include <plyweight.h>
#include <stdio.h>

#define TURNS 200
#define MOST_ORDERS 180

static PW_BUFFER(memory, PW_BYTES_POCKET);
static pw_order orders[2][MOST_ORDERS];

int main(void) {
    pw_config config = {.game = PW_PLANET_WARS, .level = PW_POCKET, .nodes = 200};
    pw_bot *bot;
    int32_t result = pw_bot_init(memory, sizeof memory, &config, &bot);
    if (result < 0 || (result = pw_bot_random_map(bot, 1)) < 0) {
        puts(pw_error_text(result));
        return 1;
    }
    for (int left = TURNS, over = 0; left > 0 && !over; left--) {
        // Both sides choose before either launches.
        int32_t counts[2];
        for (int side = 0; side < 2; side++) {
            pw_bot_think(bot, PW_BLACK + side, left);
            while (pw_bot_step(bot, 1000) == PW_THINKING) {
            }
            counts[side] = pw_bot_orders(bot, orders[side], MOST_ORDERS);
        }
        for (int side = 0; side < 2; side++) {
            for (const pw_order *order = orders[side]; order < orders[side] + counts[side];
                 order++) {
                pw_bot_launch(bot, PW_BLACK + side, order);
                printf("%d %d %lu\n", order->source, order->destination,
                       (unsigned long)order->ships);
            }
            puts("go");
        }
        over = pw_bot_advance(bot);
    }
    const char *results[] = {"A draw.", "Black wins.", "White wins."};
    puts(results[pw_bot_leader(bot)]);
    return 0;
}
