// Comparing text without regard to the case of ASCII letters, in any locale.
#ifndef SWARD_IO_TEXT_H
#define SWARD_IO_TEXT_H

#include <stdbool.h>
#include <string.h>

static inline bool sward_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline char sward_lower_case(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

// Whether the text starts with the first `length` bytes of the other, which has that many.
static inline bool sward_text_matches(const char *text, const char *other, size_t length)
{
    for (size_t i = 0; i < length; ++i) {
        if (sward_lower_case(text[i]) != sward_lower_case(other[i])) {
            return false;
        }
    }
    return true;
}

// What follows `start` at the start of the text, or NULL.
static inline const char *sward_text_after(const char *text, const char *start)
{
    return sward_text_matches(text, start, strlen(start)) ? text + strlen(start) : NULL;
}

static inline bool sward_is_same_text(const char *text, const char *other)
{
    return sward_text_matches(text, other, strlen(other) + 1);
}

// Which of the words, that have bars between, the text's first `length` bytes are. Counts from 1,
// or gives 0.
static inline int sward_find_word(const char *words, const char *text, size_t length)
{
    for (int number = 1; *words; ++number) {
        const size_t size = strcspn(words, "|");
        if (size == length && sward_text_matches(text, words, length)) {
            return number;
        }
        words += size + (words[size] == '|');
    }
    return 0;
}

#endif
