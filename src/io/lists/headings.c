#include "io/lists/headings.h"

#include "io/text.h"

sward_unit sward_unit_named(const char *text, size_t length)
{
    static const char *const spellings[] = {
        [SWARD_UNIT_METRES] = "m|metres|meters",
        [SWARD_UNIT_CENTIMETRES] = "cm|centimetres|centimeters",
        [SWARD_UNIT_MILLIMETRES] = "mm|millimetres|millimeters",
        [SWARD_UNIT_FEET] = "ft|feet",
        [SWARD_UNIT_INCHES] = "in|inch|inches",
    };
    sward_unit unit = SWARD_UNIT_INCHES;
    while (unit != SWARD_UNIT_UNSTATED && !sward_find_word(spellings[unit], text, length)) {
        --unit;
    }
    return unit;
}

sward_heading sward_read_heading(const char *text)
{
    sward_heading heading = {0};
    size_t length = 0;
    size_t last_word = 0;
    bool in_word = false;
    for (; *text && length + 1 < sizeof heading.key; ++text) {
        const char letter = sward_lower_case(*text);
        const bool is_space = letter == '\xc2' && text[1] == '\xa0';
        const bool counts =
            !is_space && (sward_is_digit(letter) || (letter >= 'a' && letter <= 'z') ||
                          (unsigned char)letter > 127);
        last_word = counts && !in_word ? length : last_word;
        in_word = counts;
        text += is_space;
        if (counts) {
            heading.key[length++] = letter;
        }
    }
    heading.unit = sward_unit_named(heading.key + last_word, length - last_word);
    return heading;
}

// Whether the first `length` bytes of the key are the pattern's `size`.
static bool fits(const char *key, size_t length, const char *pattern, size_t size)
{
    const size_t head = strcspn(pattern, "*#|");
    if (head == size) {
        return length == size && memcmp(key, pattern, size) == 0;
    }
    const size_t tail = size - head - 1;
    return length >= head + tail && memcmp(key, pattern, head) == 0 &&
           memcmp(key + length - tail, pattern + head + 1, tail) == 0 &&
           (pattern[head] == '*' ||
            (length == head + 4 + tail && strspn(key + head, "0123456789") == 4));
}

static int rank_start(const char *key, size_t length, const sward_column *column)
{
    const sward_heading name = sward_read_heading(column->name);
    if (fits(key, length, name.key, strlen(name.key))) {
        return 1;
    }
    int rank = 2;
    for (const char *alias = column->aliases; alias && *alias; ++rank) {
        const size_t size = strcspn(alias, "|");
        if (fits(key, length, alias, size)) {
            return rank;
        }
        alias += size + (alias[size] == '|');
    }
    return 0;
}

int sward_rank_heading(const sward_heading *heading, const sward_column *column, sward_unit *unit)
{
    static const char *const other_units[] = {[SWARD_NAMES] = "",
                                              [SWARD_FACTORS] = "1",
                                              [SWARD_LENGTHS] = "",
                                              [SWARD_ANGLES] = "deg|degrees|dd|\xc2\xb0",
                                              [SWARD_TIMES] = "s|seconds"};
    const bool is_length = column->quantity == SWARD_LENGTHS;
    const char *key = heading->key;
    const size_t length = strlen(key);
    int rank = rank_start(key, length, column);
    *unit = is_length ? heading->unit : SWARD_UNIT_UNSTATED;
    for (size_t start = length; !rank && start-- > 1;) {
        *unit = is_length ? sward_unit_named(key + start, length - start) : SWARD_UNIT_UNSTATED;
        if (*unit || sward_find_word(other_units[column->quantity], key + start, length - start)) {
            rank = rank_start(key, start, column);
        }
    }
    return rank;
}
