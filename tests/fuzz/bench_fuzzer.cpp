// Fuzzes the reader of bench.json: any bytes must give an `InputError`, or a result that survives
// being written and read again.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "host/diagnose/bench/reports.hpp"
#include "nqueens/errors.hpp"

// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace reports = nqueens::benchmarking;
  nqueens::BenchResult result;
  try {
    result = reports::parse_json({reinterpret_cast<const char*>(data), size}, "f");
    static_cast<void>(reports::comparison_table({{"a", result}, {"b", result}}));
  } catch (const nqueens::InputError&) {
    return 0;
  }
  if (reports::table(reports::parse_json(reports::json(result), "f")) != reports::table(result))
    std::abort();
  return 0;
}
