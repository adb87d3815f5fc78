// Makes and owns a board's guide.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "host/smc/density.hpp"
#include "host/smc/squares.hpp"
#include "nqueens/board.hpp"

namespace nqueens::smc {

class Plan {
 public:
  /// For a `checked` board of up to `kMaxSearchSide`. Throws `Stopped`.
  Plan(const Board& board, const std::stop_token& stop);

  /// The board has too few rows or columns for its queens. Nothing else may then be called.
  [[nodiscard]] bool is_impossible() const {
    return squares_.sizes.skips < 0 || squares_.spare_columns < 0;
  }

  /// Every population counts all the solutions, so one is enough.
  [[nodiscard]] bool is_exact() const;

  [[nodiscard]] Guide guide() const;

  /// The natural logarithm of what turns a population's weight into an estimate.
  [[nodiscard]] double log_factor() const;

  /// Sets the column of each of the board's rows, or `kNoQueen`, from a population's path.
  void read_path(const std::uint16_t* path, std::vector<int>& columns) const;

 private:
  void set_weights(const Density& density, const std::stop_token& stop);
  void add_stage(int step, const Density& density, const std::vector<float>& still_free);
  void choose_endgame(const std::vector<double>& log_open);
  void set_levels(const std::stop_token& stop);

  bool is_transposed_;
  int board_rows_;
  std::vector<Square> fixed_;
  Squares squares_;
  std::vector<Stage> stages_;
  std::vector<std::int16_t> prices_;
};

}  // namespace nqueens::smc
