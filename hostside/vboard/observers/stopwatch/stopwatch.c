/*
 * Times each call of some functions, and the part of it that is spent in others. Unlike the
 * profiler it does not slow a run. ../../README.md gives the format.
 */
#include <inttypes.h>

#include "core/cpu.h"
#include "core/option.h"
#include "timing/observer.h"

enum { STOPWATCH_WHOLE = 1, STOPWATCH_PART = 2 };

typedef struct {
    bool running;
    uint32_t function, resume, sp;
    uint64_t since;
} call;

static const char *path;
static FILE *file;
static struct named {
    struct named *next;
    uint32_t address;
    unsigned role;
} *named;
static uint8_t *roles;
static call whole, part;
static uint64_t in_parts;

static void begin(call *c, uint32_t address, uint64_t now) {
    *c = (call){true, address, cpu_reg(REG_LR) & ~1u, cpu_reg(REG_SP), now};
}

static bool stops(call *c, uint32_t address) {
    if (!c->running || c->resume != address || cpu_reg(REG_SP) < c->sp)
        return false;
    c->running = false;
    return true;
}

static void block(uint32_t address, uint64_t now) {
    if (stops(&part, address))
        in_parts += now - part.since;
    if (part.running)
        return;
    if (stops(&whole, address))
        fprintf(file, "%08" PRIx32 " %" PRIu64 " %" PRIu64 "\n", whole.function, now - whole.since,
                in_parts);
    unsigned role = roles[memory_slot(address)];
    if ((role & STOPWATCH_WHOLE) && !whole.running) {
        begin(&whole, address, now);
        in_parts = 0;
    }
    if ((role & STOPWATCH_PART) && whole.running)
        begin(&part, address, now);
}

static bool start(void) {
    if (named && !path)
        host_refuse("--whole and --part need --stopwatch");
    roles = host_allocate(memory_slots(), sizeof *roles);
    for (const struct named *n = named; n; n = n->next) {
        if (!memory_is_flash(n->address))
            host_refuse("the stopwatch takes functions in flash, and 0x%" PRIx32 " is not",
                        n->address);
        roles[memory_slot(n->address)] |= n->role;
    }
    return (file = run_output(path));
}

static void take(const char *text, unsigned role) {
    struct named *added = host_allocate(1, sizeof *added);
    *added = (struct named){named, option_number(text, UINT32_MAX) & ~1u, role};
    named = added;
}

static void take_whole(const char *text) {
    take(text, STOPWATCH_WHOLE);
}

static void take_part(const char *text) {
    take(text, STOPWATCH_PART);
}

OPTIONS({"stopwatch", "FILE", "write 'address cycles cycles-in-parts' for each call of a whole",
         .text = &path},
        {"whole", "ADDRESS", "a function for the stopwatch; may be repeated", .take = take_whole},
        {"part", "ADDRESS", "a function whose time within a whole is summed; may be repeated",
         .take = take_part});
OBSERVER(.start = start, .block = block);
