# The only place where a build with CUDA differs from one without.
if(NOT NQUEENS_HAS_CUDA)
  add_library(nqueens_cuda OBJECT absent.cpp)
  target_link_libraries(nqueens_cuda PRIVATE nqueens_options)
  return()
endif()

add_library(nqueens_cuda OBJECT
  colour/colour_kernel.cu
  colour/triple_counter.cu
  count/backtrack_kernel.cu
  count/shape_counter.cu
  evolve/gpu_demes.cu
  evolve/nursery.cu
  evolve/ranking.cu
  evolve/spread_nursery.cu
  join/bucketer.cu
  join/generator.cu
  join/join_counter.cu
  join/matcher.cu
  runtime/devices.cpp
  runtime/meter.cpp
  runtime/stage.cpp
  runtime/status.cpp
  runtime/stream.cpp)
list(JOIN NQUEENS_CUDA_CODE "\",\"" quoted_code)
set_source_files_properties(runtime/devices.cpp PROPERTIES
  COMPILE_DEFINITIONS "NQUEENS_CUDA_ARCHITECTURES=\"${quoted_code}\"")
# The static runtime lets the program start on a machine with no driver.
target_link_libraries(nqueens_cuda PRIVATE nqueens_options CUDA::cudart_static)
set_target_properties(nqueens_cuda PROPERTIES CUDA_RUNTIME_LIBRARY None)
