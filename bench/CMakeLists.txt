find_package(benchmark REQUIRED)

add_library(nqueens_bench_support OBJECT medians.cpp textbook.cpp)
target_link_libraries(nqueens_bench_support PUBLIC nqueens nqueens_options benchmark::benchmark)

add_executable(count-bench count_bench.cpp)
target_link_libraries(count-bench PRIVATE nqueens_bench_support)

add_executable(colour-bench colour_bench.cpp)
target_link_libraries(colour-bench PRIVATE nqueens_bench_support)

add_executable(join-bench join_bench.cpp)
target_link_libraries(join-bench PRIVATE nqueens_bench_support)

add_executable(long-run-bench long_run_bench.cpp simulated_cluster.cpp)
target_link_libraries(long-run-bench PRIVATE nqueens_bench_support)
set_source_files_properties(long_run_bench.cpp PROPERTIES
  COMPILE_DEFINITIONS NQUEENS_MPI_PROGRAM="${PROJECT_BINARY_DIR}/nqueens-mpi")

add_executable(boards-bench boards_bench.cpp)
target_link_libraries(boards-bench PRIVATE nqueens_bench_support)
set_source_files_properties(boards_bench.cpp PROPERTIES
  COMPILE_DEFINITIONS NQUEENS_PROGRAM="${PROJECT_BINARY_DIR}/nqueens")
add_dependencies(boards-bench nqueens_program)

add_executable(evolve-bench evolve_bench.cpp)
target_link_libraries(evolve-bench PRIVATE nqueens_bench_support)

if(TARGET nqueens_emulated)
  find_package(CLI11 REQUIRED)
  add_executable(gpu-model)
  nqueens_unity(gpu-model gpu_model.cpp gpu_model/*.cpp EXCEPT "colour_|paths|main" OPTIONS -O1)
  nqueens_unity(gpu-model main.cpp gpu_model/main.cpp OPTIONS -O0)
  target_link_libraries(gpu-model PRIVATE nqueens_emulated CLI11::CLI11)
  add_dependencies(gpu-model nqueens_program)

  # This one counts bank conflicts, which needs the slower, instrumented kernels.
  add_executable(colour-model)
  nqueens_unity(colour-model colour_model.cpp gpu_model/colour_*.cpp gpu_model/cost.cpp
    gpu_model/disassemble.cpp gpu_model/paths.cpp gpu_model/sass.cpp OPTIONS -O0)
  target_link_libraries(colour-model PRIVATE nqueens_instrumented CLI11::CLI11)
  add_dependencies(colour-model nqueens_program)
  foreach(model gpu-model colour-model)
    target_compile_definitions(${model} PRIVATE NQUEENS_PROGRAM="${PROJECT_BINARY_DIR}/nqueens")
  endforeach()
endif()
