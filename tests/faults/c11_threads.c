// The thread sanitizer sees only POSIX's calls, which glibc's C11 threads go round.
#include <pthread.h>
#include <stdlib.h>
#include <threads.h>

typedef struct start {
    thrd_start_t run;
    void *user;
} start;

static void *begin(void *argument)
{
    const start given = *(start *)argument;
    free(argument);
    given.run(given.user);
    return NULL;
}

static int status_of(int result)
{
    return result == 0 ? thrd_success : thrd_error;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
int thrd_create(thrd_t *thread, thrd_start_t run, void *user)
{
    start *given = malloc(sizeof *given);
    *given = (start){run, user};
    return status_of(pthread_create(thread, NULL, begin, given));
}

// Nothing here reads a thread's result.
int thrd_join(thrd_t thread, int *result)
{
    return status_of(pthread_join(thread, NULL));
}

int mtx_lock(mtx_t *lock)
{
    return status_of(pthread_mutex_lock((pthread_mutex_t *)lock));
}

int mtx_unlock(mtx_t *lock)
{
    return status_of(pthread_mutex_unlock((pthread_mutex_t *)lock));
}

int cnd_wait(cnd_t *condition, mtx_t *lock)
{
    return status_of(pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)lock));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
