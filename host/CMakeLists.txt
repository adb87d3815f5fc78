find_package(hwy REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)

# Objects, so that the tests can link the same code to an emulated GPU.
add_library(nqueens_host OBJECT
  bench/bench.cpp
  bench/comparison.cpp
  bench/count_job.cpp
  bench/csv.cpp
  bench/figures.cpp
  bench/files.cpp
  bench/findings.cpp
  bench/genetic_jobs.cpp
  bench/json.cpp
  bench/sites.cpp
  bench/table.cpp
  bench/timer.cpp
  bench/works.cpp
  board/attacks.cpp
  board/conflicts.cpp
  board/position.cpp
  board/rules.cpp
  board/symmetry.cpp
  count/count.cpp
  count/estimate.cpp
  count/plan.cpp
  count/run.cpp
  count/sample.cpp
  count/unique.cpp
  draw/chessboard.cpp
  draw/grid.cpp
  draw/limits.cpp
  draw/tree.cpp
  engines/automatic.cpp
  engines/backtrack/cpu_count.cpp
  engines/backtrack/crosses.cpp
  engines/backtrack/engine.cpp
  engines/backtrack/gpu_check.cpp
  engines/backtrack/gpu_worker.cpp
  engines/backtrack/openings.cpp
  engines/backtrack/prefixes.cpp
  engines/backtrack/recount.cpp
  engines/backtrack/simd_search.cpp
  engines/backtrack/tree_size.cpp
  engines/backtrack/units.cpp
  engines/colour/batch.cpp
  engines/colour/engine.cpp
  engines/colour/gpu_check.cpp
  engines/colour/gpu_count.cpp
  engines/colour/moments.cpp
  engines/colour/recount/crowding.cpp
  engines/colour/recount/last_rows.cpp
  engines/colour/recount/lines.cpp
  engines/colour/recount/placements.cpp
  engines/colour/recount/planes.cpp
  engines/colour/recount/recount.cpp
  engines/colour/recount/tiles.cpp
  engines/colour/recount/weights.cpp
  engines/colour/simd_prefixes.cpp
  engines/colour/simd_search.cpp
  engines/colour/units.cpp
  engines/constraint/engine.cpp
  engines/constraint/open_squares.cpp
  engines/constraint/search.cpp
  engines/constraint/state.cpp
  engines/constraint/symmetric.cpp
  engines/join/cpu_join.cpp
  engines/join/engine.cpp
  engines/join/extrapolation.cpp
  engines/join/gpu_check.cpp
  engines/join/gpu_join.cpp
  engines/join/gpu_worker.cpp
  engines/join/guess.cpp
  engines/join/key_layout.cpp
  engines/join/recount.cpp
  engines/join/regions.cpp
  engines/join/simd_generate.cpp
  engines/join/simd_match.cpp
  engines/join/units.cpp
  engines/reference/engine.cpp
  engines/reference/search.cpp
  engines/table.cpp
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
  formats/json.cpp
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
  machine/cgroups.cpp
  machine/check_gpus.cpp
  machine/cpu.cpp
  machine/describe.cpp
  machine/gpus.cpp
  machine/memory.cpp
  machine/process.cpp
  machine/resources.cpp
  machine/simd.cpp
  notation/board_file.cpp
  notation/board_languages.cpp
  notation/chess_forms.cpp
  notation/fact_form.cpp
  notation/facts.cpp
  notation/forms.cpp
  notation/grid.cpp
  notation/grid_form.cpp
  notation/lexer.cpp
  notation/number_lists.cpp
  notation/number_scanner.cpp
  notation/placements.cpp
  notation/source.cpp
  notation/table_form.cpp
  plot/figure.cpp
  plot/gnuplot.cpp
  plot/log_figure.cpp
  plot/plot.cpp
  plot/sweep_figures.cpp
  schedule/crew.cpp
  schedule/rechecks.cpp
  schedule/scheduler.cpp
  schedule/thread_pool.cpp
  schedule/workers.cpp
  selftest/selftest.cpp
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
target_link_libraries(nqueens_host PRIVATE
  nqueens_options hwy::hwy ZLIB::ZLIB nlohmann_json::nlohmann_json)
string(REPLACE GNU GCC compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
set_source_files_properties(machine/build_info.cpp PROPERTIES COMPILE_DEFINITIONS
  "NQUEENS_VERSION=\"${PROJECT_VERSION}\";NQUEENS_COMPILER=\"${compiler}\"")

add_library(nqueens STATIC)
add_library(nqueens::nqueens ALIAS nqueens)
target_link_libraries(nqueens PRIVATE
  $<BUILD_INTERFACE:nqueens_host> $<BUILD_INTERFACE:nqueens_cuda>
  fmt::fmt hwy::hwy ZLIB::ZLIB Threads::Threads)
target_include_directories(nqueens PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(nqueens PUBLIC cxx_std_20)
set_target_properties(nqueens PROPERTIES LINKER_LANGUAGE CXX)
