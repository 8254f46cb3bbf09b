// Reading flags through popt. Wrong usage ends the program.
#ifndef APP_FLAGS_H
#define APP_FLAGS_H

#include <popt.h>
#include <stdbool.h>
#include <stdint.h>
#include <sward/scene.h>

enum {
    MAX_FLAGS = 64
};

// The value's form is also what the parser holds it to: see `read_numbers` and `read_choice`.
#define VALUE(name, flag, form, help)                                                              \
    {                                                                                              \
        name, '\0', POPT_ARG_STRING, NULL, flag, help, form                                        \
    }
#define SWITCH(name, flag, help)                                                                   \
    {                                                                                              \
        name, '\0', POPT_ARG_NONE, NULL, flag, help, NULL                                          \
    }

typedef struct name_pairs {
    sward_name_pair *items;
    uint32_t count;
} name_pairs;

typedef struct command_line {
    const struct poptOption *flags;
    bool given[MAX_FLAGS];
    char *text[MAX_FLAGS];
    name_pairs pairs[MAX_FLAGS]; // Of a flag whose form has an =, and that may be repeated.
    char *operand;
    char *action; // A second operand, if the command takes one.
} command_line;

// A flag's numbers, if it was given.
typedef struct numbers {
    bool given;
    double value[4];
} numbers;

command_line scan_line(int count, const char **arguments, const struct poptOption *flags,
                       const char *usage, bool takes_action);
void free_line(const command_line *line);

const struct poptOption *flag_of(const command_line *line, int flag);

// As many numbers as the flag's form has parts, such as three for "X,Y,Z".
numbers read_numbers(const command_line *line, int flag, double low, double high);

// Leaves both as they are if the flag was not given.
void read_size(const command_line *line, int flag, uint32_t most, uint32_t *width,
               uint32_t *height);

// Which of the words in the flag's form was given, counted from 1, or 0 for none.
int read_choice(const command_line *line, int flag);

// The line gives them up. Free them.
name_pairs take_pairs(command_line *line, int flag);
void free_pairs(name_pairs pairs);

// Accepts NULL. Free the result.
char *copy_text(const char *text);

#endif
