// Fuzzes the placement readers: any bytes must give a verdict or an `InputError`, and the same one
// however they are cut into pieces.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "host/io/verify_text.hpp"
#include "host/support/text_normaliser.hpp"
#include "nqueens/errors.hpp"

namespace {

std::string outcome_of(std::string_view bytes, std::size_t piece, nqueens::VerifyOptions options) {
  // Setting `on_placement` also limits boards to a drawable size, which keeps each run quick.
  std::size_t queens = 0;
  options.on_placement = [&](const auto& /*board*/, const auto& each) { queens += each.size(); };
  nqueens::TextNormaliser normaliser("f");
  const auto more = [&](std::string& text) {
    const std::string_view next = bytes.substr(0, piece);
    bytes.remove_prefix(next.size());
    normaliser.normalise(next, text);
    return !next.empty();
  };
  try {
    const nqueens::VerifyResult result = nqueens::verify_text("f", more, options);
    return result.form + std::to_string(result.invalid) + ' ' + std::to_string(queens);
  } catch (const nqueens::InputError& error) {
    return error.what();
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  nqueens::VerifyOptions options;
  if (size % 3 == 0) options.board = {4, 5, 3, {{0, 1}}, {{2, 2}}};
  if (outcome_of(bytes, size + 1, options) != outcome_of(bytes, 5, options)) std::abort();
  return 0;
}
