#include "io/lists/text_file.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/system.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

typedef struct open_text {
    sward_text_file text;
    FILE *file;
    bool is_wide;
    iconv_t from_wide;
    size_t left; // Bytes that are not yet text.
    char bytes[SWARD_TEXT_BLOCK_BYTES];
    char narrowed[2 * SWARD_TEXT_BLOCK_BYTES];
} open_text;

static bool read_bytes(open_text *self, sward_error *error)
{
    self->left += fread(self->bytes + self->left, 1, sizeof self->bytes - self->left, self->file);
    return !ferror(self->file) || SWARD_FAIL(error, SWARD_ERROR_FILE, "%s", strerror(errno));
}

static bool take_bytes(open_text *self, size_t skipped, sward_error *error)
{
    char *in = self->bytes + skipped;
    self->left -= skipped;
    if (!self->is_wide) {
        self->text = (sward_text_file){in, self->left};
        self->left = 0;
        return true;
    }
    char *out = self->narrowed;
    const bool failed = iconv(self->from_wide, &in, &self->left, &out,
                              &(size_t){sizeof self->narrowed}) == (size_t)-1 &&
                        (errno != EINVAL || feof(self->file));
    memmove(self->bytes, in, self->left);
    self->text = (sward_text_file){self->narrowed, (size_t)(out - self->narrowed)};
    return !failed || SWARD_FAIL(error, SWARD_ERROR_FILE, "its UTF-16 text is damaged");
}

bool sward_next_block(sward_text_file *text, sward_error *error)
{
    return read_bytes((open_text *)text, error) && take_bytes((open_text *)text, 0, error);
}

// Counting is far quicker than parsing, and takes no memory. A pipe cannot be counted.
static bool check_lines(open_text *self, uint64_t max_lines, sward_error *error)
{
    const int64_t size = sward_seek(self->file, 0, SEEK_END);
    uint64_t lines = 0;
    rewind(self->file);
    for (size_t count = size > (int64_t)max_lines; count > 0 && lines <= max_lines;) {
        count = fread(self->bytes, 1, sizeof self->bytes, self->file);
        for (size_t i = 0; i < count; ++i) {
            lines += self->bytes[i] == '\n';
        }
    }
    rewind(self->file);
    return lines <= max_lines ||
           SWARD_FAIL(error, SWARD_ERROR_FILE, "it is past the limit of %llu lines",
                      (unsigned long long)max_lines);
}

static bool begin(open_text *self, sward_error *error)
{
    if (!read_bytes(self, error)) {
        return false;
    }
    if (self->left == 0) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "the file is empty");
    }
    if (self->left >= 2 &&
        (memcmp(self->bytes, "\xff\xfe", 2) == 0 || memcmp(self->bytes, "\xfe\xff", 2) == 0)) {
        self->from_wide = iconv_open("UTF-8", "UTF-16");
        self->is_wide = (intptr_t)self->from_wide != -1;
    }
    const bool has_mark = self->left >= 3 && memcmp(self->bytes, "\xef\xbb\xbf", 3) == 0;
    return take_bytes(self, has_mark ? 3 : 0, error);
}

sward_text_file *sward_open_text(const char *path, uint64_t max_lines, sward_error *error)
{
    open_text *self = sward_allocate(&(sward_allocator){0}, sizeof *self, error);
    if (self && !(((self->file = sward_open_file(path, SWARD_READ)) ||
                   SWARD_FAIL(error, SWARD_ERROR_FILE, "%s", strerror(errno))) &&
                  check_lines(self, max_lines, error) && begin(self, error))) {
        sward_close_text(&self->text);
        return NULL;
    }
    return (sward_text_file *)self;
}

void sward_close_text(sward_text_file *text)
{
    open_text *self = (open_text *)text;
    if (self && self->is_wide) {
        iconv_close(self->from_wide);
    }
    if (self && self->file) {
        fclose(self->file);
    }
    free(self);
}
