#define SWARD_MAKE_KEYS sward_make_keys_avx2
#include "forest/keys.c" // NOLINT(bugprone-suspicious-include)
