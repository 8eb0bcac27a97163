// Calls a library of three games: Othello, Connect Four as number 128, and as number 129 Connect
// Four with only its rules.

#include "checks.h"

static PW_BUFFER(memory, PW_BYTES_MICRO);

int main(void) {
    pw_config four = {.game = 128}, plain = {.game = 129}, othello = {.game = PW_OTHELLO};
    pw_config unknown = {.game = 130}, resized = {.game = 128, .size = 8};
    pw_player *player;
    pw_status status;
    EXPECT(pw_check(sizeof memory, &unknown) == PW_ERR_UNSUPPORTED);
    EXPECT(pw_check(sizeof memory, &resized) == PW_ERR_UNSUPPORTED);
    EXPECT(pw_init(memory, sizeof memory, &four, &player) == PW_OK);

    // A disc that is dropped at the top of the last column lands in the last square.
    uint8_t cells[42], save[64];
    int32_t squares[2], move = pw_move_at(player, PW_NO_SQUARE, 6);
    EXPECT(move == pw_parse_move(player, "g") && move == pw_move_at(player, PW_NO_SQUARE, 41));
    EXPECT(pw_move_at(player, PW_NO_SQUARE, 42) == PW_ERR_ARGUMENT);
    EXPECT(pw_move_squares(player, move, squares) == PW_OK && squares[1] == 41);
    EXPECT(pw_play(player, move) == PW_OK && pw_board(player, cells, 41) == PW_ERR_BUFFER);
    EXPECT(pw_board(player, cells, 42) == 42 && PW_PIECE(cells[41]) == PW_BLACK);

    // A player that starts with another game can restore it.
    int32_t length = pw_save(player, 0, save, sizeof save);
    EXPECT(length > 0 && pw_init(memory, sizeof memory, &othello, &player) == PW_OK);
    EXPECT(pw_get_status(player, &status) == PW_OK && status.size == 8 && status.rows == 8);
    EXPECT(pw_restore(player, save, (size_t)length, NULL) == PW_OK);
    EXPECT(pw_get_status(player, &status) == PW_OK && status.game == 128);
    EXPECT(status.size == 7 && status.rows == 6 && status.last_to == 41);
    EXPECT(pw_undo(player) == move && pw_undo(player) == PW_ERR_NO_MOVE);

    // A game with no grid and no notation has no squares and no names, and is still played.
    char name[8];
    EXPECT(pw_new_game(player, &plain) == PW_OK && pw_board(player, cells, 42) == 0);
    EXPECT(pw_move_at(player, PW_NO_SQUARE, 0) == PW_ERR_ARGUMENT);
    EXPECT(pw_think(player, PW_GOAL_MOVE) == PW_OK && (move = pw_best(player)) >= 0);
    EXPECT(pw_move_text(player, move, name, sizeof name) == PW_ERR_ILLEGAL);
    EXPECT(pw_play(player, move) == PW_OK && pw_undo(player) == move);
    puts("sound");
    return 0;
}
