find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(nqueens_cli OBJECT
  audit_command.cpp
  bench_command.cpp
  board_flags.cpp
  count_command.cpp
  count_flags.cpp
  devices_command.cpp
  estimate_command.cpp
  evolve_command.cpp
  flags.cpp
  interrupt.cpp
  list_command.cpp
  manuals.cpp
  merge_command.cpp
  output.cpp
  placement_output.cpp
  plot_command.cpp
  program.cpp
  selftest_command.cpp
  settings.cpp
  solve_command.cpp
  status_line.cpp
  sweep_command.cpp
  sweep_report.cpp
  trace_command.cpp
  verify_command.cpp)
target_link_libraries(nqueens_cli PRIVATE nqueens_options CLI11::CLI11 nlohmann_json::nlohmann_json)

add_library(nqueens_main OBJECT main.cpp)
target_link_libraries(nqueens_main PRIVATE nqueens_options)

add_executable(nqueens_program)
target_link_libraries(nqueens_program PRIVATE nqueens_main nqueens_cli nqueens nqueens_options)
set_target_properties(nqueens_program PROPERTIES
  OUTPUT_NAME nqueens RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
