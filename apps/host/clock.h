// The wall clock.
#ifndef HOST_CLOCK_H
#define HOST_CLOCK_H

// ms from any start.
double host_now(void);

#endif
