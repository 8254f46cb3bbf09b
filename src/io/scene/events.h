#ifndef SWARD_IO_SCENE_EVENTS_H
#define SWARD_IO_SCENE_EVENTS_H

#include <sward/events.h>

// Names the event that a world would refuse.
bool sward_check_events(const sward_event *events, uint32_t count, sward_error *error);

// The wind with what the event changes.
sward_wind sward_changed_wind(sward_wind wind, const sward_event *event);

#endif
