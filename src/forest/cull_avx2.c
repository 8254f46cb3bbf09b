#define SWARD_CULL sward_cull_avx2
#include "forest/cull.c" // NOLINT(bugprone-suspicious-include)
