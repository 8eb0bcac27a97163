// Plyweight plays itself at 9x9 Go, and prints the moves. `loop` never blocks for long.

#include <plyweight.h>

static PW_BUFFER(memory, PW_BYTES_MICRO);
static pw_player *player;

void setup() {
    Serial.begin(115200);
    pw_config config = {};
    config.seed = 1;
    int32_t result = pw_init(memory, sizeof memory, &config, &player);
    if (result < 0) {
        Serial.println(pw_error_text(result));
    }
    pw_think(player, PW_GOAL_MOVE);
}

void loop() {
    char name[8];
    if (pw_step(player, 200) == PW_OK &&
        pw_move_text(player, pw_best(player), name, sizeof name) > 0) {
        Serial.println(name);
        pw_play(player, pw_best(player));
        pw_think(player, PW_GOAL_MOVE);
    }
}
