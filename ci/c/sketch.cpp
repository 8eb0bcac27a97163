// As much of Arduino as the example sketch uses.

#include <cstdio>

static struct {
    static void begin(long) {}
    static void println(const char *text) { std::puts(text); }
} Serial;

#include <SelfPlay.ino>

int main() {
    setup();
    for (int turn = 0; turn < 5000; turn++) {
        loop();
    }
}
