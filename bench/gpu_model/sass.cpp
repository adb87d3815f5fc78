#include "bench/gpu_model/sass.hpp"

#include <algorithm>
#include <regex>
#include <set>
#include <sstream>
#include <stdexcept>

namespace gpu_model {
namespace {

using Iterator = Code::const_iterator;

std::uint32_t from_hex(const std::string& digits) {
  return static_cast<std::uint32_t>(std::stoul(digits, nullptr, 16));
}

/// Returns nothing for a line with no instruction. The groups of the pattern are:
///
///   /*0060*/  @P1        LDS     .64        R8, [R4+-0x200] ;
///   address   predicate  opcode  modifiers  operands
std::optional<Instruction> parse_instruction(const std::string& line) {
  static const std::regex kInstruction(R"(/\*([0-9a-f]+)\*/\s+(@!?\w+\s+)?(\w+)(\S*?)( .*?)?;)");
  static const std::regex kTarget(R"(0x([0-9a-f]+)\s*$)");
  std::smatch parts;
  if (!std::regex_search(line, parts, kInstruction)) return std::nullopt;
  Instruction instruction{from_hex(parts[1]), parts[3],        parts[4], {}, {},
                          parts[5],           parts[2].matched};
  const std::string& operands = instruction.operands;
  if (instruction.opcode == "BRA" && std::regex_search(operands, parts, kTarget)) {
    instruction.branch_target = from_hex(parts[1]);
  } else if (instruction.opcode == "CALL" && std::regex_search(operands, parts, kTarget)) {
    instruction.call_target = from_hex(parts[1]);
  }
  return instruction;
}

/// BRA.DIV is taken only by a diverged warp, and our kernels never diverge at a warp operation.
bool may_leave(const Instruction& instruction) {
  return instruction.opcode == "EXIT" ||
         (instruction.branch_target && instruction.modifiers != ".DIV");
}

std::pair<Iterator, Iterator> longest_straight_run(const Code& code) {
  std::set<std::uint32_t> targets;
  for (const Instruction& instruction : code) {
    if (instruction.branch_target) targets.insert(*instruction.branch_target);
  }
  std::pair longest{code.begin(), code.begin()};
  auto begin = code.begin();
  for (auto at = code.begin(); at != code.end(); ++at) {
    if (targets.contains(at->address)) begin = at;
    if (may_leave(*at)) {
      begin = at + 1;
    } else if (at + 1 - begin > longest.second - longest.first) {
      longest = {begin, at + 1};
    }
  }
  return longest;
}

}  // namespace

Code read_kernel(const std::string& listing, std::string_view kernel) {
  Code code;
  bool inside = false;
  std::istringstream lines(listing);
  for (std::string line; std::getline(lines, line);) {
    if (line.find("Function :") != std::string::npos) {
      if (inside) break;
      inside = line.find(kernel) != std::string::npos;
    } else if (inside) {
      if (const auto instruction = parse_instruction(line)) code.push_back(*instruction);
    }
  }
  if (code.empty()) throw std::runtime_error("the listing has no " + std::string(kernel));
  return code;
}

HotLoop find_hot_loop(const Code& code) {
  const auto [body, body_end] = longest_straight_run(code);
  if (body == body_end) throw std::runtime_error("the kernel is empty");
  const auto jump_back =
      std::find_if(body_end, code.end(), [start = body->address](const Instruction& at) {
        return at.branch_target && *at.branch_target <= start;
      });
  if (jump_back == code.end()) throw std::runtime_error("the kernel's longest run is in no loop");
  const auto head = std::ranges::find(code, jump_back->branch_target, &Instruction::address);
  const auto test = std::find_if(head, body, may_leave);
  const auto head_end = test == body ? body : test + 1;

  HotLoop loop{Code(body, body_end), Code(head, head_end), Code(head_end, body)};
  loop.overhead.insert(loop.overhead.end(), body_end, jump_back + 1);
  return loop;
}

std::vector<Code> innermost_loops(const Code& code) {
  std::vector<Code> loops;
  std::optional<std::uint32_t> last_loop_end;
  for (auto at = code.begin(); at != code.end(); ++at) {
    if (!at->branch_target || *at->branch_target >= at->address) continue;
    if (last_loop_end < at->branch_target) {
      loops.emplace_back(std::ranges::find(code, at->branch_target, &Instruction::address), at + 1);
    }
    last_loop_end = at->address;
  }
  return loops;
}

Code loop_around(const Code& code, std::uint32_t address, std::size_t longer_than) {
  Code shortest;
  for (auto at = code.begin(); at != code.end(); ++at) {
    if (!at->branch_target || *at->branch_target > address || at->address < address) continue;
    Code loop(std::ranges::find(code, at->branch_target, &Instruction::address), at + 1);
    if (loop.size() > longer_than && (shortest.empty() || loop.size() < shortest.size())) {
      shortest = std::move(loop);
    }
  }
  if (shortest.empty()) throw std::runtime_error("the kernel lacks a loop that the model expects");
  return shortest;
}

std::vector<Code> called_functions(const Code& code) {
  std::vector<Code> functions;
  for (auto at = code.begin(); at != code.end(); ++at) {
    if (std::ranges::count(code, at->address, &Instruction::call_target) == 0) continue;
    functions.emplace_back(at, std::ranges::find(at, code.end(), "RET", &Instruction::opcode));
  }
  return functions;
}

Code without(Code code, const Code& part) {
  std::erase_if(code, [&](const Instruction& instruction) {
    return std::ranges::count(part, instruction.address, &Instruction::address) > 0;
  });
  return code;
}

}  // namespace gpu_model
