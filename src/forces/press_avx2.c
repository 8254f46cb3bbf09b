#define SWARD_PRESS sward_press_avx2
#include "forces/press.c" // NOLINT(bugprone-suspicious-include)
