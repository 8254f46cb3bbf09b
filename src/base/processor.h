// Choosing between a function's two builds, NAME_plain and NAME_avx2, which give the same results.
#ifndef SWARD_BASE_PROCESSOR_H
#define SWARD_BASE_PROCESSOR_H

#ifdef SWARD_HAS_AVX2
#define SWARD_FASTEST(name) (__builtin_cpu_supports("avx2") ? name##_avx2 : name##_plain)
#else
#define SWARD_FASTEST(name) name##_plain
#endif

#endif
