// C11's threads, or as much of them as the workers use, since MinGW has none.
#ifndef HOST_THREADS_H
#define HOST_THREADS_H

#ifndef _WIN32

#include <threads.h>

#else

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

typedef SRWLOCK mtx_t;
typedef CONDITION_VARIABLE cnd_t;

typedef struct thrd_t {
    HANDLE handle;
    int (*run)(void *user);
    void *user;
} thrd_t;

enum {
    thrd_success,
    thrd_error
};

#define mtx_init(lock, kind) (InitializeSRWLock(lock), thrd_success)
#define mtx_lock AcquireSRWLockExclusive
#define mtx_unlock ReleaseSRWLockExclusive
#define mtx_destroy(lock) ((void)(lock))
#define cnd_init(condition) (InitializeConditionVariable(condition), thrd_success)
#define cnd_wait(condition, lock) SleepConditionVariableSRW(condition, lock, INFINITE, 0)
#define cnd_signal WakeConditionVariable
#define cnd_broadcast WakeAllConditionVariable
#define cnd_destroy(condition) ((void)(condition))
#define thrd_join(thread, result)                                                                  \
    (WaitForSingleObject((thread).handle, INFINITE), CloseHandle((thread).handle))

static inline unsigned __stdcall thrd_start(void *argument)
{
    const thrd_t *thread = argument;
    return (unsigned)thread->run(thread->user);
}

// The thread must stay where it is until it is joined.
static inline int thrd_create(thrd_t *thread, int (*run)(void *user), void *user)
{
    thread->run = run;
    thread->user = user;
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, thrd_start, thread, 0, NULL);
    return thread->handle ? thrd_success : thrd_error;
}

#endif

#endif
