# Sets SWARD_AVX2_OPTIONS where the compiler can build for AVX2 and ask the processor for it.
set(SWARD_AVX2_OPTIONS "")
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64"
   AND NOT CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
    set(SWARD_AVX2_OPTIONS -mavx2)
    if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # GCC spills vectors as if Windows aligned its stack to 32 bytes, which it does not.
        include(CheckCCompilerFlag)
        check_c_compiler_flag(-Wa,-muse-unaligned-vector-move SWARD_CAN_MOVE_UNALIGNED)
        if(SWARD_CAN_MOVE_UNALIGNED)
            list(APPEND SWARD_AVX2_OPTIONS -Wa,-muse-unaligned-vector-move)
        else()
            set(SWARD_AVX2_OPTIONS "")
        endif()
    endif()
endif()
