#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

// The arguments start at the command's name. A failure ends the program.
void run_render(int count, const char **arguments);
void run_view(int count, const char **arguments);
void run_bake(int count, const char **arguments);
void run_edit(int count, const char **arguments);
void run_export(int count, const char **arguments);
void run_query(int count, const char **arguments);
void run_info(int count, const char **arguments);

#endif
