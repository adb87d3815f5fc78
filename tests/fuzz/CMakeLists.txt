# With -DNQUEENS_SANITIZE=fuzzer-no-link,address,undefined and clang these are libFuzzer programs.
# Otherwise they are only compiled, so that they keep up with the code.
foreach(reader bench board placement)
  if(NQUEENS_SANITIZE MATCHES fuzzer)
    add_executable(${reader}-fuzzer ${reader}_fuzzer.cpp)
    target_link_options(${reader}-fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${reader}-fuzzer OBJECT ${reader}_fuzzer.cpp)
  endif()
  target_link_libraries(${reader}-fuzzer PRIVATE nqueens nqueens_options)
endforeach()
