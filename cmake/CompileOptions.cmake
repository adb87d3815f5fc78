# nqueens_options: how all of our own code is compiled. Users of the library get none of it.
add_library(nqueens_options INTERFACE)
target_compile_features(nqueens_options INTERFACE cxx_std_20)
target_include_directories(nqueens_options INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(nqueens_options INTERFACE fmt::fmt Threads::Threads)
set(CMAKE_CXX_EXTENSIONS OFF)

# So that the library can go into a shared one.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# A parent project with no build type still gets a fast library.
target_compile_options(nqueens_options INTERFACE "$<$<CONFIG:>:-O3;-DNDEBUG>")

# The vectors of SVE have no size at compile time, which the search's tables need.
target_compile_definitions(nqueens_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)>")

set(cxx_options -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
  -fno-semantic-interposition)
set(cuda_options --expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra)
# Every aarch64 CPU has NEON, so nothing is chosen at run time; and GCC cannot put vectors of any
# other target than the baseline in a std::array. Highway 1.0 asks for crypto, but we use none.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  target_compile_definitions(nqueens_options INTERFACE HWY_COMPILE_ONLY_STATIC)
  if(NOT CMAKE_CXX_FLAGS MATCHES "-march|-mcpu")
    list(APPEND cxx_options -march=armv8-a+crypto)
  endif()
endif()
if(NQUEENS_WERROR)
  list(APPEND cxx_options -Werror)
  list(APPEND cuda_options --Werror=all-warnings -Xcompiler=-Werror)
endif()
if(NQUEENS_SANITIZE)
  list(APPEND cxx_options
    -fsanitize=${NQUEENS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Under the sanitizers it fires falsely, inside <regex>.
    list(APPEND cxx_options -Wno-maybe-uninitialized)
  endif()
  target_compile_definitions(nqueens_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(nqueens_options INTERFACE -fsanitize=${NQUEENS_SANITIZE})
endif()
target_compile_options(nqueens_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:${cxx_options}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_options}>")
