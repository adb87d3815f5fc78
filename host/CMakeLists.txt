find_package(hwy REQUIRED)
find_package(ZLIB REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Objects, so that the tests can link the same code to an emulated GPU.
add_library(nqueens_host OBJECT
  board/attacks.cpp
  board/conflicts.cpp
  board/position.cpp
  board/rules.cpp
  board/symmetry.cpp
  constraint/open_squares.cpp
  constraint/search.cpp
  constraint/state.cpp
  constraint/symmetric.cpp
  count/backtrack/cpu_count.cpp
  count/backtrack/crosses.cpp
  count/backtrack/gpu_check.cpp
  count/backtrack/gpu_worker.cpp
  count/backtrack/method.cpp
  count/backtrack/openings.cpp
  count/backtrack/prefixes.cpp
  count/backtrack/simd_search.cpp
  count/backtrack/tree_size.cpp
  count/backtrack/units.cpp
  count/constraint_method.cpp
  count/count.cpp
  count/estimate.cpp
  count/join/cpu_join.cpp
  count/join/gpu_check.cpp
  count/join/gpu_join.cpp
  count/join/gpu_worker.cpp
  count/join/guess.cpp
  count/join/key_layout.cpp
  count/join/method.cpp
  count/join/regions.cpp
  count/join/simd_generate.cpp
  count/join/simd_match.cpp
  count/join/units.cpp
  count/plan.cpp
  count/recount.cpp
  count/reference.cpp
  count/reference_method.cpp
  count/run.cpp
  count/sample.cpp
  count/unique.cpp
  draw/chessboard.cpp
  draw/grid.cpp
  draw/tree.cpp
  evolve/cpu_demes.cpp
  evolve/cpu_survival.cpp
  evolve/evolve.cpp
  evolve/gpu_check.cpp
  evolve/pair_fitness.cpp
  evolve/settings.cpp
  evolve/split_demes.cpp
  evolve/venue.cpp
  formats/config_file.cpp
  formats/generation_log.cpp
  formats/input_file.cpp
  formats/names.cpp
  formats/numbers.cpp
  formats/output_file.cpp
  formats/progress.cpp
  formats/table.cpp
  formats/text_file.cpp
  formats/values.cpp
  journal/audit.cpp
  journal/coverage.cpp
  journal/journal_file.cpp
  journal/lines.cpp
  journal/merge.cpp
  journal/reader.cpp
  list/constraint_parts.cpp
  list/list.cpp
  list/mask_parts.cpp
  list/pipeline.cpp
  list/simd_fill.cpp
  machine/build_info.cpp
  machine/check_gpus.cpp
  machine/cpu.cpp
  machine/gpus.cpp
  machine/memory.cpp
  machine/process.cpp
  machine/resources.cpp
  machine/simd.cpp
  notation/board_file.cpp
  notation/board_languages.cpp
  notation/facts.cpp
  notation/forms.cpp
  notation/grid.cpp
  notation/lexer.cpp
  notation/number_lists.cpp
  notation/number_scanner.cpp
  notation/placements.cpp
  notation/source.cpp
  plot/figure.cpp
  plot/log_figure.cpp
  plot/plot.cpp
  plot/sweep_figures.cpp
  schedule/crew.cpp
  schedule/rechecks.cpp
  schedule/scheduler.cpp
  schedule/thread_pool.cpp
  schedule/workers.cpp
  solve/construct.cpp
  solve/local_search.cpp
  solve/solve.cpp
  sweep/grid.cpp
  sweep/results_file.cpp
  sweep/run_record.cpp
  sweep/statistics.cpp
  sweep/sweep.cpp
  trace/summary.cpp
  trace/trace.cpp
  verify/judge.cpp
  verify/verify_text.cpp)
target_link_libraries(nqueens_host PRIVATE nqueens_options hwy::hwy ZLIB::ZLIB)
set_source_files_properties(machine/build_info.cpp PROPERTIES
  COMPILE_DEFINITIONS NQUEENS_VERSION="${PROJECT_VERSION}")

add_library(nqueens STATIC)
add_library(nqueens::nqueens ALIAS nqueens)
target_link_libraries(nqueens PRIVATE nqueens_host nqueens_cuda)
target_include_directories(nqueens PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(nqueens PUBLIC cxx_std_20)
set_target_properties(nqueens PROPERTIES LINKER_LANGUAGE CXX)

add_library(nqueens_cli OBJECT
  cli/audit_command.cpp
  cli/board_flags.cpp
  cli/count_command.cpp
  cli/count_flags.cpp
  cli/devices_command.cpp
  cli/estimate_command.cpp
  cli/evolve_command.cpp
  cli/flags.cpp
  cli/interrupt.cpp
  cli/list_command.cpp
  cli/merge_command.cpp
  cli/output.cpp
  cli/placement_output.cpp
  cli/plot_command.cpp
  cli/program.cpp
  cli/settings.cpp
  cli/solve_command.cpp
  cli/status_line.cpp
  cli/sweep_command.cpp
  cli/sweep_report.cpp
  cli/trace_command.cpp
  cli/verify_command.cpp)
target_link_libraries(nqueens_cli PRIVATE nqueens_options CLI11::CLI11 nlohmann_json::nlohmann_json)

add_library(nqueens_main OBJECT cli/main.cpp)
target_link_libraries(nqueens_main PRIVATE nqueens_options)

add_executable(nqueens_program)
target_link_libraries(nqueens_program PRIVATE nqueens_main nqueens_cli nqueens nqueens_options)
set_target_properties(nqueens_program PROPERTIES
  OUTPUT_NAME nqueens RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(MPI_CXX_SKIP_MPICXX ON)
if(NQUEENS_MPI STREQUAL AUTO)
  find_package(MPI QUIET COMPONENTS CXX)
elseif(NQUEENS_MPI)
  find_package(MPI REQUIRED COMPONENTS CXX)
endif()
if(TARGET MPI::MPI_CXX)
  add_library(nqueens_mpi OBJECT
    mpi/head.cpp mpi/helper.cpp mpi/main.cpp mpi/post.cpp mpi/shared_board.cpp)
  target_link_libraries(nqueens_mpi PRIVATE nqueens_options MPI::MPI_CXX)
  add_executable(nqueens-mpi)
  target_link_libraries(nqueens-mpi PRIVATE nqueens_mpi nqueens_cli nqueens nqueens_options)
  set_target_properties(nqueens-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
