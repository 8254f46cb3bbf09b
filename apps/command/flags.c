#include "command/flags.h"

#include "host/fail.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

char *copy_text(const char *text)
{
    return text ? memcpy(host_allocate(strlen(text) + 1, 1), text, strlen(text) + 1) : NULL;
}

static _Noreturn void fail_form(const command_line *line, int flag)
{
    const struct poptOption *option = flag_of(line, flag);
    host_fail_usage("--%s takes %s, not '%s'", option->longName, option->argDescrip,
                    line->text[flag]);
}

static void add_pair(command_line *line, int flag, int most)
{
    name_pairs *pairs = &line->pairs[flag];
    char *name = copy_text(line->text[flag]);
    char *sign = strchr(name, '=');
    if (!sign || sign == name || !sign[1]) {
        fail_form(line, flag);
    }
    *sign = '\0';
    pairs->items = pairs->items ? pairs->items : host_allocate((size_t)most, sizeof *pairs->items);
    pairs->items[pairs->count++] = (sward_name_pair){name, sign + 1};
}

name_pairs take_pairs(command_line *line, int flag)
{
    const name_pairs pairs = line->pairs[flag];
    line->pairs[flag] = (name_pairs){0};
    return pairs;
}

void free_pairs(name_pairs pairs)
{
    for (uint32_t i = 0; i < pairs.count; ++i) {
        free((void *)pairs.items[i].name);
    }
    free(pairs.items);
}

command_line scan_line(int count, const char **arguments, const struct poptOption *flags,
                       const char *usage, bool takes_action)
{
    command_line line = {.flags = flags};
    poptContext context = poptGetContext(NULL, count, arguments, flags, POPT_CONTEXT_NO_EXEC);
    poptSetOtherOptionHelp(context, usage);
    int flag;
    while ((flag = poptGetNextOpt(context)) > 0) {
        free(line.text[flag]);
        line.text[flag] = poptGetOptArg(context);
        line.given[flag] = true;
        if (line.text[flag] && strchr(flag_of(&line, flag)->argDescrip, '=')) {
            add_pair(&line, flag, count);
        }
    }
    if (flag != -1) {
        host_fail_usage("%s: %s", poptBadOption(context, 0), poptStrerror(flag));
    }
    line.operand = copy_text(poptGetArg(context));
    line.action = takes_action ? copy_text(poptGetArg(context)) : NULL;
    if (poptPeekArg(context)) {
        host_fail_usage("unexpected argument '%s'", poptPeekArg(context));
    }
    poptFreeContext(context);
    return line;
}

void free_line(const command_line *line)
{
    for (int flag = 0; flag < MAX_FLAGS; ++flag) {
        free(line->text[flag]);
        free_pairs(line->pairs[flag]);
    }
    free(line->operand);
    free(line->action);
}

const struct poptOption *flag_of(const command_line *line, int flag)
{
    const struct poptOption *option = line->flags;
    while (option->val != flag) {
        ++option;
    }
    return option;
}

numbers read_numbers(const command_line *line, int flag, double low, double high)
{
    numbers result = {.given = line->given[flag]};
    const char *text = line->text[flag];
    const char *form = flag_of(line, flag)->argDescrip;
    for (double *value = result.value; result.given; ++value) {
        form += strcspn(form, ",x:");
        char *end;
        *value = strtod(text, &end);
        if (end == text || tolower((unsigned char)end[strspn(end, " ")]) != *form) {
            fail_form(line, flag);
        }
        if (!(*value >= low && *value <= high)) {
            host_fail_usage("--%s takes numbers from %g to %g, not '%s'",
                            flag_of(line, flag)->longName, low, high, line->text[flag]);
        }
        if (!*form++) {
            break;
        }
        text = end + strspn(end, " ") + 1;
    }
    return result;
}

void read_size(const command_line *line, int flag, uint32_t most, uint32_t *width, uint32_t *height)
{
    numbers size = read_numbers(line, flag, 1, most);
    if (size.value[0] != floor(size.value[0]) || size.value[1] != floor(size.value[1])) {
        fail_form(line, flag);
    }
    if (size.given) {
        *width = (uint32_t)size.value[0];
        *height = (uint32_t)size.value[1];
    }
}

int read_choice(const command_line *line, int flag)
{
    if (!line->given[flag]) {
        return 0;
    }
    const char *word = flag_of(line, flag)->argDescrip;
    for (int number = 1; *word; ++number) {
        size_t length = strcspn(word, "|");
        if (strlen(line->text[flag]) == length && strncmp(word, line->text[flag], length) == 0) {
            return number;
        }
        word += length + (word[length] == '|');
    }
    fail_form(line, flag);
}
