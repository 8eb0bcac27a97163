// What the tests of misuse share.

#include <plyweight.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(claim) ((claim) ? (void)0 : fail(__LINE__, #claim))

static void fail(int line, const char *claim) {
    fprintf(stderr, "line %d: %s\n", line, claim);
    exit(EXIT_FAILURE);
}

static inline void *room(size_t bytes) {
    void *buffer = malloc(bytes ? bytes : 1);
    if (!buffer) {
        abort();
    }
    return buffer;
}

static uint64_t state;

static inline uint32_t below(uint32_t bound) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % bound;
}

static inline uint32_t seldom(uint32_t bound) { return below(4) ? 0 : below(bound); }
