#include "base/bytes.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static const double max_bytes = 2e9;

int64_t sward_take_signed(sward_reader *reader, int64_t most)
{
    const uint64_t number = sward_take_number(reader, 2 * (uint64_t)most);
    return (int64_t)(number >> 1) ^ -(int64_t)(number & 1);
}

float sward_take_float(sward_reader *reader)
{
    const uint32_t bits = (uint32_t)sward_take_number(reader, UINT32_MAX);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

void sward_write_bytes(sward_writer *writer, const void *bytes, size_t size)
{
    const size_t needed = writer->size + size;
    if (writer->failure.status != SWARD_OK || size == 0) {
        return;
    }
    if (needed > writer->capacity) {
        const sward_range_check limit = {"the number of bytes", (double)needed, 0, max_bytes};
        void *larger = sward_check_ranges(&limit, 1, &writer->failure)
                           ? sward_grow(writer->allocator, writer->bytes, 1, &writer->capacity,
                                        needed, &writer->failure)
                           : NULL;
        if (!larger) {
            return;
        }
        writer->bytes = larger;
    }
    memcpy(writer->bytes + writer->size, bytes, size);
    writer->size = (uint32_t)needed;
}

void sward_write_number(sward_writer *writer, uint64_t number)
{
    uint8_t bytes[SWARD_NUMBER_BYTES];
    sward_write_bytes(writer, bytes, (size_t)(sward_put_number(bytes, number) - bytes));
}

void sward_write_span(sward_writer *writer, const void *bytes, size_t size)
{
    sward_write_number(writer, size);
    sward_write_bytes(writer, bytes, size);
}

void sward_write_signed(sward_writer *writer, int64_t number)
{
    sward_write_number(writer, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

void sward_write_float(sward_writer *writer, float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    sward_write_number(writer, bits);
}

static uint64_t stir(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

uint64_t sward_hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    uint64_t hash = stir(seed, size);
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, bytes = (const char *)bytes + sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = stir(hash, word);
    }
    word = 0;
    memcpy(&word, bytes, size);
    return stir(stir(hash, word), 0);
}
