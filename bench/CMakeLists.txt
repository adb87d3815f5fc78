find_package(benchmark REQUIRED)

add_executable(cpu-bench cpu_bench.cpp textbook.cpp)
target_link_libraries(cpu-bench PRIVATE nqueens nqueens_options benchmark::benchmark)

if(TARGET nqueens_emulated)
  find_package(CLI11 REQUIRED)
  add_executable(gpu-model
    gpu_model/cost.cpp gpu_model/main.cpp gpu_model/sample.cpp gpu_model/sass.cpp)
  target_link_libraries(gpu-model PRIVATE nqueens_emulated CLI11::CLI11)
  set_source_files_properties(gpu_model/main.cpp PROPERTIES
    COMPILE_DEFINITIONS NQUEENS_PROGRAM="${PROJECT_BINARY_DIR}/nqueens")
  add_dependencies(gpu-model nqueens_program)
endif()
