#include "host/fail.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct cleanup {
    struct cleanup *earlier;
    void (*release)(void *thing);
    void *thing;
} cleanup;

typedef struct attempt {
    jmp_buf escape;
    sward_error *error;
    cleanup *latest;
    struct attempt *outer;
} attempt;

static _Thread_local attempt *current;

static void end_attempt(bool failed)
{
    attempt *ended = current;
    current = ended->outer;
    for (cleanup *next = ended->latest, *earlier; next; next = earlier) {
        earlier = next->earlier;
        if (failed) {
            next->release(next->thing);
        }
        free(next);
    }
}

bool host_try(void (*work)(void *user), void *user, sward_error *error)
{
    attempt own = {.error = error, .outer = current};
    if (setjmp(own.escape)) {
        return false;
    }
    current = &own;
    work(user);
    end_attempt(false);
    return true;
}

void host_on_failure(void (*release)(void *thing), void *thing)
{
    if (current) {
        cleanup *added = host_allocate(1, sizeof *added);
        *added = (cleanup){current->latest, release, thing};
        current->latest = added;
    }
}

static void report(const char *format, va_list arguments)
{
    if (current) {
        current->error->status = SWARD_ERROR_ARGUMENT;
        vsnprintf(current->error->message, sizeof current->error->message, format, arguments);
        return;
    }
    fputs("sward: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

static _Noreturn void leave(int status)
{
    attempt *failed = current;
    if (!failed) {
        exit(status);
    }
    end_attempt(true);
    longjmp(failed->escape, 1);
}

void host_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
    leave(EXIT_FAILURE);
}

void host_fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
    leave(EXIT_USAGE);
}

void *host_allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        host_fail("out of memory for %zu items of %zu bytes", count, size);
    }
    return memory;
}

void *host_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity) {
        return items;
    }
    void *grown = needed < SIZE_MAX / 2 / size ? realloc(items, 2 * needed * size) : NULL;
    if (!grown) {
        host_fail("out of memory for %zu items of %zu bytes", needed, size);
    }
    *capacity = 2 * needed;
    return grown;
}
