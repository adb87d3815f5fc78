#include "bench/gpu_model/cost.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace gpu_model {
namespace {

bool is_one_of(const Instruction& instruction, std::initializer_list<std::string_view> opcodes) {
  return std::ranges::find(opcodes, instruction.opcode) != opcodes.end();
}

/// Shared memory moves 128 bytes a cycle, which is one word for each lane.
double words_per_lane(const Instruction& instruction) {
  if (instruction.modifiers.find(".128") != std::string::npos) return 4;
  return instruction.modifiers.find(".64") != std::string::npos ? 2 : 1;
}

Cost cost_of(const Instruction& instruction) {
  Cost cost{.issue = 0.25};
  if (is_one_of(instruction, {"LOP3", "SHF", "IADD3", "VIADD", "ISETP", "SEL", "LEA", "PRMT", "MOV",
                              "PLOP3", "IMNMX", "VIMNMX", "VIADDMNMX", "VOTE"})) {
    cost.integer = 0.5;
  } else if (is_one_of(instruction, {"IMAD", "IDP"})) {
    cost.multiply = 0.5;
  } else if (is_one_of(instruction, {"POPC", "FLO", "BREV"})) {
    cost.bit_count = 2;
  } else if (is_one_of(instruction, {"LDS", "STS", "SHFL"})) {
    cost.shared_memory = words_per_lane(instruction);
  }
  return cost;
}

}  // namespace

double Cost::cycles() const {
  return std::max({issue, integer, multiply, bit_count, shared_memory});
}

Cost operator+(const Cost& a, const Cost& b) {
  return {a.issue + b.issue, a.integer + b.integer, a.multiply + b.multiply,
          a.bit_count + b.bit_count, a.shared_memory + b.shared_memory};
}

Cost operator*(const Cost& cost, double times) {
  return {cost.issue * times, cost.integer * times, cost.multiply * times, cost.bit_count * times,
          cost.shared_memory * times};
}

Cost cost_of(const Code& code) {
  Cost total;
  for (const Instruction& instruction : code) total = total + cost_of(instruction);
  return total;
}

void print_cost_heading(const char* unit) {
  fmt::print("{:<19}  issue  integer  multiply  bit count  shared\n", unit);
}

void print_cost(const char* what, const Cost& cost) {
  fmt::print("  {:<16}{:>8.2f}{:>9.2f}{:>10.2f}{:>11.2f}{:>8.2f}\n", what, cost.issue, cost.integer,
             cost.multiply, cost.bit_count, cost.shared_memory);
}

}  // namespace gpu_model
