// A unit of the reference engine is a column for the first row's queen.
#include "host/count/method.hpp"
#include "host/count/reference.hpp"
#include "host/schedule/scramble.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

class ReferenceMethod final : public Method {
 public:
  explicit ReferenceMethod(int size) : size_(size) {}

  [[nodiscard]] Engine engine() const override { return Engine::reference; }
  [[nodiscard]] std::uint64_t units() const override { return size_; }
  [[nodiscard]] Need need_for_gpus() const override { return Need::never; }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    return [size = size_, column = Scramble(units())](Stretch batch, const std::stop_token& stop) {
      Uint128 solutions = 0;
      for (std::uint64_t unit = batch.first; unit < batch.end(); ++unit) {
        reference::Board board(size, reference::kEmpty);
        board[0] = static_cast<int>(column(unit));
        solutions += reference::count_completions(board, stop);
      }
      return solutions;
    };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    throw InputError("the reference engine runs on the CPU only; for cuda choose another");
  }

 private:
  int size_;
};

}  // namespace

std::unique_ptr<Method> reference_method(int size, const CountOptions& /*options*/) {
  return std::make_unique<ReferenceMethod>(size);
}

}  // namespace nqueens
