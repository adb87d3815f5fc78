find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(nqueens_bench_support OBJECT medians.cpp textbook.cpp)
target_link_libraries(nqueens_bench_support PUBLIC nqueens nqueens_options benchmark::benchmark)

add_executable(count-bench count_bench.cpp)
target_link_libraries(count-bench PRIVATE nqueens_bench_support)

add_executable(colour-bench colour_bench.cpp)
target_link_libraries(colour-bench PRIVATE nqueens_bench_support)

add_executable(long-run-bench long_run_bench.cpp simulated_cluster.cpp)
target_link_libraries(long-run-bench PRIVATE nqueens_bench_support nlohmann_json::nlohmann_json)
set_source_files_properties(long_run_bench.cpp PROPERTIES
  COMPILE_DEFINITIONS NQUEENS_MPI_PROGRAM="${PROJECT_BINARY_DIR}/nqueens-mpi")

add_executable(journal-bench journal_bench.cpp large_journal.cpp)
target_link_libraries(journal-bench PRIVATE nqueens_bench_support)

add_executable(boards-bench boards_bench.cpp)
target_link_libraries(boards-bench PRIVATE nqueens_bench_support)
set_source_files_properties(boards_bench.cpp PROPERTIES
  COMPILE_DEFINITIONS NQUEENS_PROGRAM="${PROJECT_BINARY_DIR}/nqueens")
add_dependencies(boards-bench nqueens_program)

add_executable(stop-bench stop_bench.cpp large_journal.cpp)
target_link_libraries(stop-bench PRIVATE nqueens_bench_support)
set_source_files_properties(stop_bench.cpp PROPERTIES
  COMPILE_DEFINITIONS NQUEENS_PROGRAM="${PROJECT_BINARY_DIR}/nqueens")
add_dependencies(stop-bench nqueens_program)

add_executable(verify-bench verify_bench.cpp)
target_link_libraries(verify-bench PRIVATE nqueens_bench_support)
set_source_files_properties(verify_bench.cpp PROPERTIES
  COMPILE_DEFINITIONS NQUEENS_PROGRAM="${PROJECT_BINARY_DIR}/nqueens")
add_dependencies(verify-bench nqueens_program)

add_executable(evolve-bench evolve_bench.cpp)
target_link_libraries(evolve-bench PRIVATE nqueens_bench_support)

add_executable(population-bench population_bench.cpp)
target_link_libraries(population-bench PRIVATE nqueens_bench_support)

add_executable(rules-bench rules_bench.cpp)
target_link_libraries(rules-bench PRIVATE nqueens_bench_support)

add_executable(statistics-bench statistics_bench.cpp)
target_link_libraries(statistics-bench PRIVATE nqueens_bench_support)

if(TARGET nqueens_emulated)
  find_package(CLI11 REQUIRED)

  # What the models use: the command line, and the code that reads and costs SASS.
  add_library(nqueens_model_support OBJECT)
  nqueens_unity(nqueens_model_support model_command_line.cpp gpu_model/command_line.cpp OPTIONS -O0)
  nqueens_unity(nqueens_model_support model_sass.cpp gpu_model/*.cpp
    EXCEPT "backtrack_|colour_|estimate_|evolve_|command_line|main" OPTIONS -O1)
  target_link_libraries(nqueens_model_support PRIVATE nqueens_options CLI11::CLI11)
  target_compile_definitions(nqueens_model_support PRIVATE
    NQUEENS_PROGRAM="${PROJECT_BINARY_DIR}/nqueens")

  add_executable(gpu-model)
  nqueens_unity(gpu-model gpu_model.cpp gpu_model/backtrack_*.cpp gpu_model/main.cpp OPTIONS -O1)
  target_link_libraries(gpu-model PRIVATE nqueens_model_support nqueens_emulated)
  add_dependencies(gpu-model nqueens_program)

  add_executable(estimate-model gpu_model/estimate_model.cpp)
  target_link_libraries(estimate-model PRIVATE nqueens_model_support nqueens_emulated)
  add_dependencies(estimate-model nqueens_program)

  # These count bank conflicts, which needs the slower, instrumented kernels.
  add_executable(colour-model)
  nqueens_unity(colour-model colour_model.cpp gpu_model/colour_*.cpp OPTIONS -O2)
  target_link_libraries(colour-model PRIVATE nqueens_model_support nqueens_instrumented)
  add_dependencies(colour-model nqueens_program)

  add_executable(evolve-model)
  nqueens_unity(evolve-model evolve_model.cpp gpu_model/evolve_*.cpp OPTIONS -O0)
  target_link_libraries(evolve-model PRIVATE nqueens_model_support nqueens_instrumented)
  add_dependencies(evolve-model nqueens_program)
endif()
