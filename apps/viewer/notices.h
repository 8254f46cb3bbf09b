// What the viewer has to tell. It shows the latest for a while, and prints them all.
#ifndef VIEWER_NOTICES_H
#define VIEWER_NOTICES_H

#include <sward/base.h>

typedef struct viewer_notice {
    char text[1024];
    bool is_complaint;
    double seconds_left;
} viewer_notice;

void notify(viewer_notice *notice, const char *format, ...);

// One that is still showing is not printed again.
void complain(viewer_notice *notice, const char *format, ...);

// Complains of the error unless the call succeeded, and returns whether it did.
bool check(viewer_notice *notice, bool succeeded, const sward_error *error);

#endif
