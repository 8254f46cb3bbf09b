#include "viewer/notices.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void notify(viewer_notice *notice, const char *format, ...)
{
    *notice = (viewer_notice){.seconds_left = 3.0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice->text, sizeof notice->text, format, arguments);
    va_end(arguments);
    puts(notice->text);
    fflush(stdout);
}

void complain(viewer_notice *notice, const char *format, ...)
{
    viewer_notice complaint = {.is_complaint = true, .seconds_left = 8.0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint.text, sizeof complaint.text, format, arguments);
    va_end(arguments);
    if (notice->seconds_left <= 0.0 || strcmp(notice->text, complaint.text) != 0) {
        fprintf(stderr, "sward: %s\n", complaint.text);
    }
    *notice = complaint;
}

bool check(viewer_notice *notice, bool succeeded, const sward_error *error)
{
    if (!succeeded) {
        complain(notice, "%s", error->message);
    }
    return succeeded;
}
