/* Counts the work of a program that is built with -fsanitize-coverage=trace-pc, which calls
 * __sanitizer_cov_trace_pc in each basic block. This file is compiled as C or as C++. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#ifdef __clang__
#define UNCOUNTED __attribute__((no_sanitize("coverage")))
#else
#define UNCOUNTED __attribute__((no_sanitize_coverage))
#endif
#define CALLER __builtin_return_address(0)

#ifdef __cplusplus
extern "C" {
#endif

enum { PLACES = 4096, LARGEST_STACK = 1 << 29 };
static unsigned long long steps[PLACES], total, live_bytes, most_bytes;
static uintptr_t stack_top, deepest;
static int is_reported;
#ifdef JUDGE_BY_LINE
static long line; /* it is charged with all steps until the next, those in libraries too */
#endif

UNCOUNTED __attribute__((destructor)) static void report(void) {
    static char text[PLACES * 26 + 100];
    if (is_reported++) return;
    int length = snprintf(text, 100, "\1meter %llu %llu", (unsigned long long)deepest, most_bytes);
    for (int place = 0; place < PLACES; place++)
        if (steps[place]) length += snprintf(text + length, 27, " %d %llu", place, steps[place]);
    text[length++] = '\1';
    if (write(1, text, length) < 0) _exit(1);
}

UNCOUNTED static inline void count(void *caller, unsigned long long amount) {
#ifdef JUDGE_BY_LINE
    uintptr_t place = line;
#else
    uintptr_t place = (uintptr_t)caller - (uintptr_t)report; /* the same wherever it is loaded */
#endif
    steps[(place ^ place >> 12) % PLACES] += amount;
    if ((total += amount) > JUDGE_MOST_STEPS && !is_reported) {
        report();
        _exit(0);
    }
}

UNCOUNTED void __sanitizer_cov_trace_pc(void) {
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    if (!stack_top) stack_top = frame;
    if (stack_top - frame > deepest && stack_top - frame < LARGEST_STACK)
        deepest = stack_top - frame;
    count(CALLER, 1);
}

#ifdef JUDGE_WRAP
/* The C library is not instrumented, so the linker sends these calls here (its --wrap option).
 * They get through about 32 bytes in the time of one block. */
#include <malloc.h>

#define WRAPPED(type, name, parameters, arguments, bytes) \
    type __real_##name parameters;                        \
    UNCOUNTED type __wrap_##name parameters {             \
        type result = __real_##name arguments;            \
        if (stack_top && !is_reported) count(CALLER, (bytes) / 32); \
        return result;                                    \
    }

WRAPPED(void *, memmove, (void *to, const void *from, size_t n), (to, from, n), n)
WRAPPED(void *, memcpy, (void *to, const void *from, size_t n), (to, from, n), n)
WRAPPED(void *, memset, (void *to, int byte, size_t n), (to, byte, n), n)
WRAPPED(size_t, strlen, (const char *text), (text), result)

UNCOUNTED static size_t bytes_alike(const void *one, const void *other, size_t n) {
    size_t alike = 0;
    while (alike < n && ((const char *)one)[alike] == ((const char *)other)[alike]) alike++;
    return alike;
}

WRAPPED(int, memcmp, (const void *one, const void *other, size_t n), (one, other, n),
        result ? bytes_alike(one, other, n) : n)

void *__real_malloc(size_t);
void __real_free(void *);

UNCOUNTED void *__wrap_malloc(size_t size) {
    void *block = __real_malloc(size);
    if ((live_bytes += malloc_usable_size(block)) > most_bytes) most_bytes = live_bytes;
    return block;
}

UNCOUNTED void __wrap_free(void *block) {
    size_t size = malloc_usable_size(block); /* it may have come from calloc or realloc */
    live_bytes -= size < live_bytes ? size : live_bytes;
    __real_free(block);
}
#endif

#ifdef __cplusplus
}
#endif

#ifdef JUDGE_BY_LINE
UNCOUNTED void judge_at(long number) {
    line = number;
    count(0, 1);
}

UNCOUNTED static void report_and_end(int signal_number) {
    report();
    _exit(signal_number);
}

UNCOUNTED __attribute__((constructor)) static void catch_crashes(void) {
    signal(SIGSEGV, report_and_end);
    signal(SIGFPE, report_and_end);
    signal(SIGABRT, report_and_end);
}
#endif
