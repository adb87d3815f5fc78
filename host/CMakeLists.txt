find_package(hwy REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)

# Objects, so that the tests can link the same code to an emulated GPU.
add_library(nqueens_host OBJECT)
foreach(layer system schedule engines smc count search genetic)
  nqueens_unity(nqueens_host ${layer}.cpp ${layer}/*.cpp EXCEPT simd_)
endforeach()
# These read users' files. Only they report their coverage to a fuzzer, which would slow the rest.
foreach(layer support board io diagnose)
  nqueens_unity(nqueens_host ${layer}.cpp ${layer}/*.cpp EXCEPT simd_ OPTIONS ${NQUEENS_FUZZED})
endforeach()
# Highway includes each of these once for every instruction set, so they stand alone.
file(GLOB_RECURSE simd_sources CONFIGURE_DEPENDS simd_*.cpp)
target_sources(nqueens_host PRIVATE ${simd_sources})
nqueens_add_revision(nqueens_host)
target_link_libraries(nqueens_host PRIVATE
  nqueens_options hwy::hwy ZLIB::ZLIB nlohmann_json::nlohmann_json)
string(REPLACE GNU GCC compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_compile_definitions(nqueens_host PRIVATE
  NQUEENS_VERSION="${PROJECT_VERSION}" NQUEENS_COMPILER="${compiler}")

add_library(nqueens STATIC)
add_library(nqueens::nqueens ALIAS nqueens)
target_link_libraries(nqueens PRIVATE
  $<BUILD_INTERFACE:nqueens_host> $<BUILD_INTERFACE:nqueens_cuda_runtime>
  ${NQUEENS_FMT} hwy::hwy ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS})
if(NQUEENS_HAS_CUDA)
  target_sources(nqueens PRIVATE $<TARGET_OBJECTS:nqueens_cuda>)
endif()
target_include_directories(nqueens PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(nqueens PUBLIC cxx_std_20)
set_target_properties(nqueens PROPERTIES LINKER_LANGUAGE CXX)
