// A file of text as blocks of UTF-8, with no byte order mark. One of those may say it is UTF-16.
#ifndef SWARD_IO_LISTS_TEXT_FILE_H
#define SWARD_IO_LISTS_TEXT_FILE_H

#include <sward/base.h>

#define SWARD_TEXT_BLOCK_BYTES 65536

typedef struct sward_text_file {
    const char *block;
    size_t size; // 0 at the end.
} sward_text_file;

// With its first block. A file that is empty, or has more lines, is refused.
sward_text_file *sward_open_text(const char *path, uint64_t max_lines, sward_error *error);
bool sward_next_block(sward_text_file *text, sward_error *error);

// Accepts NULL.
void sward_close_text(sward_text_file *text);

#endif
