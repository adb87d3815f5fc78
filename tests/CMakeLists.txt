find_package(GTest CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

add_library(nqueens_test_support OBJECT
  support/boards.cpp support/colours.cpp support/joins.cpp support/oracles.cpp support/program.cpp)
target_link_libraries(nqueens_test_support PUBLIC nqueens_options GTest::gmock GTest::gtest_main)
set_source_files_properties(support/program.cpp PROPERTIES
  COMPILE_DEFINITIONS NQUEENS_PROGRAM_PATH="${PROJECT_BINARY_DIR}:${PROJECT_BINARY_DIR}/tests")

# Linked into the programs below, for a real GPU and for an emulated one.
add_library(nqueens_gpu_tests OBJECT
  cuda/colour_test.cpp cuda/count_test.cpp cuda/evolve_test.cpp cuda/join_test.cpp)
target_link_libraries(nqueens_gpu_tests PRIVATE nqueens_test_support)

# Those tests alone, which scripts/gpu-check has time to build.
add_executable(nqueens-gpu-tests)
target_link_libraries(nqueens-gpu-tests PRIVATE nqueens nqueens_test_support nqueens_gpu_tests)

add_executable(nqueens-tests
  bench/gpu_model_test.cpp
  ${PROJECT_SOURCE_DIR}/bench/gpu_model/cost.cpp
  ${PROJECT_SOURCE_DIR}/bench/gpu_model/paths.cpp
  ${PROJECT_SOURCE_DIR}/bench/gpu_model/sass.cpp
  bench/reports_test.cpp
  bench/timer_test.cpp
  board/position_test.cpp
  cli/bench_commands_test.cpp
  cli/board_commands_test.cpp
  cli/genetic_commands_test.cpp
  cli/manuals_test.cpp
  cli/program_test.cpp
  count/any_board_test.cpp
  count/colour_test.cpp
  count/count_test.cpp
  count/estimate_test.cpp
  count/join_test.cpp
  count/simd_search_test.cpp
  count/unique_test.cpp
  count/units_test.cpp
  engines/table_test.cpp
  evolve/evolve_test.cpp
  evolve/operators_test.cpp
  formats/files_test.cpp
  formats/formats_test.cpp
  journal/journal_test.cpp
  journal/merge_audit_test.cpp
  machine/cpu_test.cpp
  notation/board_file_test.cpp
  notation/placements_test.cpp
  schedule/schedule_test.cpp
  schedule/scheduler_test.cpp
  solve/list_test.cpp
  solve/solve_test.cpp
  sweep/sweep_test.cpp
  trace/trace_test.cpp
  verify/verify_test.cpp)
target_compile_definitions(nqueens-tests PRIVATE NQUEENS_SOURCE="${PROJECT_SOURCE_DIR}"
  NQUEENS_BUILD="${PROJECT_BINARY_DIR}" NQUEENS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(nqueens-tests PRIVATE
  nqueens nqueens_test_support nqueens_gpu_tests nlohmann_json::nlohmann_json)
add_dependencies(nqueens-tests nqueens_program)
if(TARGET nqueens-mpi)
  target_sources(nqueens-tests PRIVATE mpi/mpi_test.cpp)
  add_dependencies(nqueens-tests nqueens-mpi)
endif()
# Optimising the tests' own code under a sanitizer takes far longer than it saves.
set(test_code_options "")
if(NQUEENS_SANITIZE)
  set(test_code_options -O0)
endif()
target_compile_options(nqueens-tests PRIVATE ${test_code_options})
target_compile_options(nqueens_gpu_tests PRIVATE ${test_code_options})
gtest_discover_tests(nqueens-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)

add_subdirectory(fuzz)

if(NOT NQUEENS_HAS_CUDA)
  return()
endif()

# A hot kernel that spills, or uses local memory, fails to compile here.
function(add_local_memory_test name source architecture)
  add_test(NAME Codegen.${name}/${architecture}
    COMMAND ${CMAKE_CUDA_COMPILER} -std=c++20 --expt-relaxed-constexpr -cubin -arch=${architecture}
      -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/include
      -Xptxas=-v,--warn-on-spills,--warn-on-local-memory-usage,--warning-as-error
      ${PROJECT_SOURCE_DIR}/${source} -o ${name}.${architecture}.cubin)
endfunction()

foreach(architecture IN LISTS NQUEENS_CUDA_CODE)
  if(architecture MATCHES "^sm_")
    add_local_memory_test(BacktrackStaysInRegisters cuda/count/backtrack_kernel.cu ${architecture})
    add_local_memory_test(ColourStaysInRegisters cuda/colour/colour_kernel.cu ${architecture})
    foreach(stage generator bucketer matcher)
      add_local_memory_test(JoinStaysInRegisters.${stage} cuda/join/${stage}.cu ${architecture})
    endforeach()
    add_local_memory_test(BreedingStaysInRegisters cuda/evolve/nursery.cu ${architecture})
    add_local_memory_test(SpreadBreedingStaysInRegisters cuda/evolve/spread_nursery.cu
      ${architecture})
  endif()
endforeach()
add_local_memory_test(LocalMemoryIsCaught tests/cuda/local_memory.cu sm_90)
set_tests_properties(Codegen.LocalMemoryIsCaught/sm_90 PROPERTIES
  PASS_REGULAR_EXPRESSION "error *: Local memory used")

if(NQUEENS_EMULATOR)
  add_subdirectory(emulator)
  add_executable(nqueens-emulated-tests
    emulated/bench_test.cpp emulated/colour_test.cpp emulated/count_test.cpp
    emulated/evolve_test.cpp emulated/gpu_check_script_test.cpp emulated/join_test.cpp
    emulated/long_run_test.cpp emulated/planted_bugs_test.cpp)
  target_link_libraries(nqueens-emulated-tests PRIVATE
    nqueens_emulated nqueens_emulated_code nqueens_test_support nqueens_gpu_tests)
  target_compile_options(nqueens-emulated-tests PRIVATE ${test_code_options})
  add_library(nvtx_listener MODULE emulated/nvtx_listener.cpp)
  target_include_directories(nvtx_listener SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  set_source_files_properties(emulated/gpu_check_script_test.cpp PROPERTIES
    COMPILE_DEFINITIONS NQUEENS_SOURCE="${PROJECT_SOURCE_DIR}")
  target_compile_definitions(nqueens-emulated-tests PRIVATE
    NQUEENS_NVTX_LISTENER="$<TARGET_FILE:nvtx_listener>")
  add_dependencies(nqueens-emulated-tests nqueens-emulated nvtx_listener)
  gtest_discover_tests(nqueens-emulated-tests
    TEST_PREFIX emulator/ DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)

  # The GPU tests are linked in so that any can be run with race detection. CTest leaves them out.
  add_executable(nqueens-instrumented-tests
    emulated/access_counts_test.cpp emulated/barriers_test.cpp emulated/planted_races_test.cpp)
  target_link_libraries(nqueens-instrumented-tests PRIVATE
    nqueens_instrumented nqueens_instrumented_code nqueens_test_support nqueens_gpu_tests)
  target_compile_options(nqueens-instrumented-tests PRIVATE ${test_code_options})
  target_compile_definitions(nqueens-instrumented-tests PRIVATE
    NQUEENS_SOURCE="${PROJECT_SOURCE_DIR}" NQUEENS_BUILD="${PROJECT_BINARY_DIR}")
  gtest_discover_tests(nqueens-instrumented-tests TEST_FILTER Instrumented.*
    TEST_PREFIX emulator/ DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)
endif()
