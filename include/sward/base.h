// Errors, memory, tasks and pixels: what every other header builds on.
#ifndef SWARD_BASE_H
#define SWARD_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SWARD_VERSION "0.1.0"

#ifdef __cplusplus
#define SWARD_API extern "C"
#else
#define SWARD_API extern
#endif

typedef enum sward_status {
    SWARD_OK,
    SWARD_ERROR_ARGUMENT,    // A value is missing, not finite or out of range.
    SWARD_ERROR_MEMORY,      // CPU or GPU memory ran out.
    SWARD_ERROR_UNSUPPORTED, // The device lacks something that the call needs.
    SWARD_ERROR_DEVICE,      // The graphics API failed.
    SWARD_ERROR_FILE,        // A file cannot be read or written, or is broken.
    SWARD_ERROR_AMBIGUOUS,   // A file can be read in several ways, and no option said which.
    SWARD_ERROR_EXISTS,      // A file would be overwritten, and no option said that it may be.
    SWARD_ERROR_NOT_LOADED,  // The ground that the call needs is not in memory.
    SWARD_ERROR_NO_GROUND,   // The place is in a hole, or off the map.
    SWARD_ERROR_PROVIDER,    // One of the host's providers failed, and gave no status of its own.
    SWARD_ERROR_OTHER_WORLD, // Stored changes were made to another base world.
    SWARD_ERROR_GAP,         // Stored changes follow others that the world has not had.
} sward_status;

// A call that can fail takes one of these last, or NULL. On failure it returns false, NULL or a
// zero id, fills this in and leaves the world as it was.
typedef struct sward_error {
    sward_status status;
    char message[512]; // One line that names the culprit.
} sward_error;

// Leave both functions NULL for malloc and free.
typedef struct sward_allocator {
    void *(*allocate)(size_t size, void *user); // Aligned as by malloc. NULL when out of memory.
    void (*release)(void *memory, void *user);  // Never given NULL.
    void *user;
} sward_allocator;

// Runs work on the host's threads. Leave both functions NULL to run it on the caller's. With them,
// the world's allocator and providers are also called from those threads.
typedef struct sward_task_hook {
    // Has `run(task)` called once, on any thread. Returns a handle for `finish`.
    void *(*enqueue)(void (*run)(void *task), void *task, void *user);
    // Called once for each handle. Returns when its task has run.
    void (*finish)(void *handle, void *user);
    void *user;
} sward_task_hook;

#define SWARD_MAX_SPECIES 255

// Species are numbered from 1 in the order they were added. Zero is no species.
typedef struct sward_species_id {
    uint32_t number;
} sward_species_id;

// Most pixels along a side of an image that is held whole.
#define SWARD_MAX_IMAGE_SIDE 16384

// A borrowed 8-bit image with packed rows, the top one first.
typedef struct sward_pixels {
    const uint8_t *data; // NULL for none.
    uint32_t width;      // 1..SWARD_MAX_IMAGE_SIDE
    uint32_t height;     // 1..SWARD_MAX_IMAGE_SIDE
} sward_pixels;

#endif
