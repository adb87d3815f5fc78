find_package(GTest CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

add_library(nqueens_test_helpers OBJECT)
nqueens_unity(nqueens_test_helpers helpers.cpp helpers/*.cpp)
target_link_libraries(nqueens_test_helpers
  PUBLIC nqueens_options GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json)
target_compile_definitions(nqueens_test_helpers
  PRIVATE NQUEENS_PROGRAM_PATH="${PROJECT_BINARY_DIR}:${PROJECT_BINARY_DIR}/tests"
  INTERFACE NQUEENS_SOURCE="${PROJECT_SOURCE_DIR}" NQUEENS_BUILD="${PROJECT_BINARY_DIR}"
    NQUEENS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

# Adds the tests in some folders to a target, as one file that has the first one's name. Optimising
# them takes far longer than it saves, so slow test code, such as a brute-force search, belongs in
# helpers/.
function(add_test_folders target first)
  list(TRANSFORM ARGN APPEND /*_test.cpp OUTPUT_VARIABLE others)
  nqueens_unity(${target} ${first}.cpp ${first}/*_test.cpp ${others} OPTIONS -O0)
  target_link_libraries(${target} PRIVATE nqueens_test_helpers)
endfunction()

# Linked into the programs below, for a real GPU and for an emulated one.
add_library(nqueens_gpu_tests OBJECT)
add_test_folders(nqueens_gpu_tests cuda)

# Those tests alone, which scripts/gpu-check has time to build.
add_executable(nqueens-gpu-tests)
target_link_libraries(nqueens-gpu-tests PRIVATE nqueens nqueens_test_helpers nqueens_gpu_tests)

# The tests of journals and scheduling, apart so that ThreadSanitizer need build no others.
add_executable(nqueens-count-tests)
add_test_folders(nqueens-count-tests count schedule)
target_link_libraries(nqueens-count-tests PRIVATE nqueens)
gtest_discover_tests(nqueens-count-tests
  TEST_PREFIX count/ DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)

add_executable(nqueens-tests)
add_test_folders(nqueens-tests io support system board)
add_test_folders(nqueens-tests engines search bench)
add_test_folders(nqueens-tests genetic commands)
add_test_folders(nqueens-tests apps diagnose scripts)
nqueens_unity(nqueens-tests gpu_model.cpp
  ../bench/gpu_model/cost.cpp ../bench/gpu_model/latency.cpp ../bench/gpu_model/opcodes.cpp
  ../bench/gpu_model/paths.cpp ../bench/gpu_model/queueing.cpp ../bench/gpu_model/sass.cpp
  OPTIONS -O0)
add_library(fake_nvml MODULE system/fake_nvml.cpp)
target_compile_definitions(nqueens-tests PRIVATE NQUEENS_FAKE_NVML="$<TARGET_FILE:fake_nvml>")
add_dependencies(nqueens-tests nqueens_program fake_nvml)
target_link_libraries(nqueens-tests PRIVATE
  nqueens_commands nqueens nqueens_gpu_tests)
if(TARGET nqueens-mpi)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_library(synchronous_sends MODULE apps/synchronous_sends.cpp)
  target_link_libraries(synchronous_sends PRIVATE MPI::MPI_CXX)
  target_compile_definitions(nqueens-tests PRIVATE NQUEENS_HAS_MPI)
  add_dependencies(nqueens-tests nqueens-mpi synchronous_sends)
endif()
gtest_discover_tests(nqueens-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)

add_subdirectory(fuzz)

# Adds a test for each file, which imports the package that is in `package_folder`.
function(add_python_tests prefix pattern package_folder)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME ${prefix}Python.${name} COMMAND ${Python_EXECUTABLE} -B -m pytest ${file})
    set_tests_properties(${prefix}Python.${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
      "PYTHONPATH=${package_folder};NQUEENS_PROGRAM=${PROJECT_BINARY_DIR}/nqueens;${ARGN}")
  endforeach()
endfunction()

if(NQUEENS_PYTHON)
  find_package(Python REQUIRED)
  add_python_tests("" python/test_*.py ${PROJECT_BINARY_DIR}/python)
endif()

if(NOT NQUEENS_HAS_CUDA)
  return()
endif()

# The flags that keep our kernels in registers do catch one that is not.
add_test(NAME Codegen.LocalMemoryIsCaught
  COMMAND ${CMAKE_CUDA_COMPILER} -cubin -arch=sm_90 ${NQUEENS_IN_REGISTERS} --Werror=all-warnings
    ${CMAKE_CURRENT_SOURCE_DIR}/cuda/local_memory.cu -o local_memory.cubin)
set_tests_properties(Codegen.LocalMemoryIsCaught PROPERTIES
  PASS_REGULAR_EXPRESSION "error *: Local memory used")

if(NOT NQUEENS_EMULATOR)
  return()
endif()
add_subdirectory(emulator)

add_library(nvtx_listener MODULE emulated/nvtx_listener.cpp)
target_include_directories(nvtx_listener SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})

add_executable(nqueens-emulated-tests)
add_test_folders(nqueens-emulated-tests emulated)
target_link_libraries(nqueens-emulated-tests PRIVATE
  nqueens_emulated nqueens_emulated_code nqueens_gpu_tests)
target_compile_definitions(nqueens-emulated-tests PRIVATE
  NQUEENS_NVTX_LISTENER="$<TARGET_FILE:nvtx_listener>")
add_dependencies(nqueens-emulated-tests nqueens-emulated nvtx_listener)
gtest_discover_tests(nqueens-emulated-tests
  TEST_PREFIX emulator/ DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)

if(NQUEENS_PYTHON)
  add_library(nqueens_python_emulated MODULE $<TARGET_OBJECTS:nqueens_python>)
  target_link_libraries(nqueens_python_emulated PRIVATE nqueens_commands nqueens_emulated)
  nqueens_python_package(nqueens_python_emulated ${CMAKE_CURRENT_BINARY_DIR}/python)
  # The emulator's shared memory is thread-local, and far more than glibc reserves for a module.
  add_python_tests(emulator/ python/emulated/test_*.py ${CMAKE_CURRENT_BINARY_DIR}/python
    GLIBC_TUNABLES=glibc.rtld.optional_static_tls=1000000)
endif()

# These have kernels of their own, which must be compiled as the product's are. The GPU tests are
# linked in so that any can be run with race detection; CTest leaves them out.
add_executable(nqueens-instrumented-tests)
nqueens_unity(nqueens-instrumented-tests instrumented.cpp instrumented/*_test.cpp)
target_link_libraries(nqueens-instrumented-tests PRIVATE
  nqueens_instrumented nqueens_instrumented_code nqueens_test_helpers nqueens_gpu_tests)
gtest_discover_tests(nqueens-instrumented-tests TEST_FILTER Instrumented.*
  TEST_PREFIX emulator/ DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)
