// NVIDIA publishes rates, and not pipes. The compiler's schedule shows those: it never issues two
// instructions of one half-rate pipe in successive cycles.
#include "bench/gpu_model/opcodes.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>
#include <string>

namespace gpu_model {
namespace {

struct Group {
  Unit unit;
  std::string_view opcodes;
  int first_architecture = 0;
};

/// The first group that matches holds.
constexpr std::array kGroups{
    Group{Unit::issue_only, "IADD ISETP MOV SEL", 120},
    Group{Unit::integer,
          "BMSK CS2R FMNMX FSEL FSETP I2FP IABS IADD3 IMNMX ISETP LEA LOP3 MOV P2R PLOP3 PRMT R2P "
          "SEL SGXT SHF VABSDIFF VABSDIFF4 VIADDMNMX VIMNMX VIMNMX3 VOTE"},
    Group{Unit::multiply, "HFMA2 IDP IMAD VIADD"},
    // An H100 does doubles at the multiplier's rate. A GeForce card is far slower.
    Group{Unit::multiply, "DADD DFMA DMUL DSETP"},
    Group{Unit::bit_count, "BREV F2F F2I FLO I2F MUFU POPC"},
    Group{Unit::shared_memory, "ATOMS LDS MATCH REDUX SHFL STS"},
    Group{Unit::device_memory, "ATOM ATOMG LD LDG RED REDG ST STG"},
    Group{Unit::issue_only, "FADD FFMA FMUL LDC S2R"},
    // Control.
    Group{Unit::issue_only,
          "BAR BMOV BRA BREAK BRX BRXU BSSY BSYNC CALL DEPBAR ENDCOLLECTIVE EXIT NOP RET WARPSYNC "
          "YIELD"},
    // The uniform data path, which computes one value for the whole warp.
    Group{Unit::issue_only,
          "LDCU R2UR S2UR UBMSK UBREV UF2I UFLO UFMUL UFSEL UFSETP UI2F UIADD3 UIMAD UIMNMX UISETP "
          "ULDC ULEA ULOP3 UMOV UP2UR UPLOP3 UPOPC UPRMT USEL USGXT USHF UVIMNMX VOTEU"},
};

}  // namespace

Unit unit_of(std::string_view opcode, int architecture) {
  const std::string word = fmt::format(" {} ", opcode);
  for (const Group& group : kGroups) {
    if (architecture < group.first_architecture) continue;
    if (fmt::format(" {} ", group.opcodes).find(word) != std::string::npos) return group.unit;
  }
  throw std::runtime_error(
      fmt::format("the model does not know {}: add it to bench/gpu_model/opcodes.cpp", opcode));
}

}  // namespace gpu_model
