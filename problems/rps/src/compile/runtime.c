/* Linked into every player, in place of the library functions whose results would differ between
 * runs or platforms. They are weak, so that a student's own `random` or `time` wins. */
#include <stddef.h>
#include <stdint.h>
#include <sys/time.h>
#include <sys/types.h>
#include <time.h>

#define REPLACE __attribute__((weak))

/* Codes of `Reply` in os/mailbox.rs. */
enum { OUT_OF_MEMORY = 2, OVERSLEPT, FAILED_ASSERTION, ABORTED };

/* `Host` in os/seat.rs. */
struct host {
    uint64_t seed, heap_budget, sleep_budget_nanos, clock_step, clock;
    void *(*calloc)(size_t, size_t);
    void (*free)(void *);
    void (*give_up)(int) __attribute__((noreturn));
};

static struct host *host;
static uint64_t draws, heap_used, slept_nanos;

/* The file's functions, in a table that is appended to its source. */
extern int (*const __rps_functions[])(int);

__attribute__((visibility("default"))) int __rps_throw(struct host *seat, int function, int P) {
    host = seat;
    slept_nanos = 0;
    return __rps_functions[function](P);
}

/* Chance: one SplitMix64 stream feeds every generator, and seeding does nothing. */

static uint64_t draw(void) {
    uint64_t bits = host->seed + ++draws * 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

REPLACE int rand(void) { return draw() >> 33; }
REPLACE int rand_r(unsigned *state) { return draw() >> 33; }
REPLACE long random(void) { return draw() >> 33; }
REPLACE long lrand48(void) { return draw() >> 33; }
REPLACE long nrand48(unsigned short *state) { return draw() >> 33; }
REPLACE long mrand48(void) { return (int32_t)(draw() >> 32); }
REPLACE long jrand48(unsigned short *state) { return (int32_t)(draw() >> 32); }
REPLACE double drand48(void) { return (draw() >> 11) * 0x1p-53; }
REPLACE double erand48(unsigned short *state) { return (draw() >> 11) * 0x1p-53; }
REPLACE uint32_t arc4random(void) { return draw() >> 32; }
REPLACE uint32_t arc4random_uniform(uint32_t bound) { return (draw() >> 32) * bound >> 32; }
REPLACE void srand(unsigned seed) {}
REPLACE void srandom(unsigned seed) {}
REPLACE void srand48(long seed) {}
REPLACE void lcong48(unsigned short *parameters) {}
REPLACE unsigned short *seed48(unsigned short *seed) { return seed; }
REPLACE char *initstate(unsigned seed, char *state, size_t size) { return state; }
REPLACE char *setstate(char *state) { return state; }
REPLACE void randomize(void) {}

/* Turbo C's random(n), which prelude.h sends here. */
REPLACE int rps_random(int is_bounded, int bound) {
    int number = draw() >> 33;
    return !is_bounded ? number : bound ? number % bound : 0;
}

/* Time stands still, unless the referee is testing whether a player depends on it. Sleep passes at
 * once, but counts against the throw. */

static uint64_t elapsed(void) { return host->clock += host->clock_step; }
static time_t now(void) { return 1000000000 + elapsed(); }

REPLACE time_t time(time_t *out) { return out ? *out = now() : now(); }
REPLACE clock_t clock(void) { return elapsed(); }
REPLACE unsigned GetTickCount(void) { return elapsed(); }
REPLACE pid_t getpid(void) { return 1000; }

REPLACE int gettimeofday(struct timeval *out, void *zone) {
    *out = (struct timeval){now(), elapsed() % 1000000};
    return 0;
}

REPLACE int clock_gettime(clockid_t which, struct timespec *out) {
    *out = (struct timespec){now(), elapsed() % 1000000000};
    return 0;
}

REPLACE int timespec_get(struct timespec *out, int base) {
    *out = (struct timespec){now(), elapsed() % 1000000000};
    return base;
}

static int nap(double nanos) {
    if (slept_nanos + nanos > host->sleep_budget_nanos) host->give_up(OVERSLEPT);
    if (nanos > 0) slept_nanos += nanos;
    return 0;
}

REPLACE unsigned sleep(unsigned seconds) { return nap(seconds * 1e9); }
REPLACE int usleep(unsigned micros) { return nap(micros * 1e3); }
REPLACE void delay(unsigned millis) { nap(millis * 1e6); }
REPLACE void Sleep(unsigned millis) { nap(millis * 1e6); }

REPLACE int nanosleep(const struct timespec *span, struct timespec *left) {
    return nap(span->tv_sec * 1e9 + span->tv_nsec);
}

/* Memory is counted, so that a player passes its budget at the same game every time, and zeroed,
 * so that a forgotten initialisation reads the same every time. A block's size lies before it. */

enum { HEADER = 16 };

static size_t *header(void *block) { return (size_t *)((char *)block - HEADER); }

static void *allocate(size_t size) {
    if (size > host->heap_budget) host->give_up(OUT_OF_MEMORY);
    heap_used += HEADER + size;
    size_t *start = heap_used > host->heap_budget ? NULL : host->calloc(1, HEADER + size);
    if (!start) host->give_up(OUT_OF_MEMORY);
    *start = size;
    return (char *)start + HEADER;
}

static void release(void *block) {
    if (!block) return;
    size_t size = *header(block);
    if (size > heap_used) host->give_up(ABORTED);
    heap_used -= HEADER + size;
    /* Makes a second free of this block fail the test above. */
    *header(block) = SIZE_MAX;
    host->free(header(block));
}

static void *copy(const void *from, size_t length, size_t size) {
    return __builtin_memcpy(allocate(size), from, length < size ? length : size);
}

REPLACE void *malloc(size_t size) { return allocate(size); }
REPLACE void free(void *block) { release(block); }

REPLACE void *calloc(size_t count, size_t size) {
    return allocate(size && count > SIZE_MAX / size ? SIZE_MAX : count * size);
}

REPLACE void *realloc(void *block, size_t size) {
    if (!block) return allocate(size);
    size_t old = *header(block);
    if (size <= old) return block;
    /* Growing by half keeps a history that is extended once a game linear, while there is room. */
    size_t roomy = old + old / 2;
    void *moved = copy(block, old, size < roomy && heap_used < host->heap_budget / 4 ? roomy : size);
    release(block);
    return moved;
}

static char *copy_text(const char *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length]) length++;
    return copy(text, length, length + 1);
}

REPLACE char *strdup(const char *text) { return copy_text(text, SIZE_MAX); }
REPLACE char *strndup(const char *text, size_t most) { return copy_text(text, most); }

/* On macOS, clang turns a loop that fills an array into one of these. Having them everywhere gives
 * a file the same verdict on every system. */

static void fill(unsigned char *to, const unsigned char *pattern, size_t period, size_t size) {
    for (size_t i = 0; i < size; i++) to[i] = pattern[i & (period - 1)];
}

REPLACE void memset_pattern4(void *to, const void *bytes, size_t size) { fill(to, bytes, 4, size); }
REPLACE void memset_pattern8(void *to, const void *bytes, size_t size) { fill(to, bytes, 8, size); }
REPLACE void memset_pattern16(void *to, const void *bytes, size_t size) { fill(to, bytes, 16, size); }

/* The library's own versions of these would make system calls. */

REPLACE void abort(void) { host->give_up(ABORTED); }
REPLACE int raise(int signal) { host->give_up(ABORTED); }
REPLACE void __assert_fail(void) { host->give_up(FAILED_ASSERTION); }
REPLACE void __assert_rtn(void) { host->give_up(FAILED_ASSERTION); }
