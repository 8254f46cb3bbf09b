// Numbers as bytes that are the same on every machine: seven bits a byte, the lowest first.
#ifndef SWARD_BASE_BYTES_H
#define SWARD_BASE_BYTES_H

#include <sward/base.h>

enum {
    SWARD_NUMBER_BYTES = 10 // At most.
};

static inline uint8_t *sward_put_number(uint8_t *bytes, uint64_t number)
{
    for (; number >= 0x80; number >>= 7) {
        *bytes++ = (uint8_t)(number | 0x80);
    }
    *bytes = (uint8_t)number;
    return bytes + 1;
}

// Once it has failed, it is at its end and gives only zeros.
typedef struct sward_reader {
    const uint8_t *next;
    const uint8_t *end;
    bool failed;
} sward_reader;

static inline sward_reader sward_reader_of(const void *bytes, size_t size)
{
    return (sward_reader){bytes, (const uint8_t *)bytes + size, false};
}

static inline bool sward_reader_has_more(const sward_reader *reader)
{
    return reader->next < reader->end;
}

static inline size_t sward_reader_left(const sward_reader *reader)
{
    return (size_t)(reader->end - reader->next);
}

// Fails the reader unless the condition holds. Returns whether it is still sound.
static inline bool sward_reader_expect(sward_reader *reader, bool condition)
{
    if (!condition) {
        *reader = (sward_reader){reader->end, reader->end, true};
    }
    return !reader->failed;
}

// Fails on one above `most`.
static inline uint64_t sward_take_number(sward_reader *reader, uint64_t most)
{
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64 && sward_reader_has_more(reader); shift += 7) {
        const uint64_t byte = *reader->next++;
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            return sward_reader_expect(reader, number <= most) ? number : 0;
        }
    }
    return sward_reader_expect(reader, false);
}

// A reader of the next so many bytes.
static inline sward_reader sward_take_bytes(sward_reader *reader, uint64_t size)
{
    if (!sward_reader_expect(reader, size <= sward_reader_left(reader))) {
        return *reader;
    }
    reader->next += size;
    return sward_reader_of(reader->next - size, (size_t)size);
}

// A size, and then that many bytes.
static inline sward_reader sward_take_span(sward_reader *reader)
{
    return sward_take_bytes(reader, sward_take_number(reader, UINT32_MAX));
}

// Zigzagged, and at most `most` either way.
int64_t sward_take_signed(sward_reader *reader, int64_t most);
float sward_take_float(sward_reader *reader);

// Bytes that grow. The first failure is kept, and later writes do nothing.
typedef struct sward_writer {
    const sward_allocator *allocator;
    uint8_t *bytes;
    uint32_t size, capacity;
    sward_error failure;
} sward_writer;

static inline sward_reader sward_written(const sward_writer *writer)
{
    return writer->bytes ? sward_reader_of(writer->bytes, writer->size) : (sward_reader){0};
}

void sward_write_bytes(sward_writer *writer, const void *bytes, size_t size);
void sward_write_span(sward_writer *writer, const void *bytes, size_t size);
void sward_write_number(sward_writer *writer, uint64_t number);
void sward_write_signed(sward_writer *writer, int64_t number);
void sward_write_float(sward_writer *writer, float number);

// For telling data apart, and not for security.
uint64_t sward_hash_bytes(uint64_t seed, const void *bytes, size_t size);

#endif
