#include "host/apps/cli/flags.hpp"

#include <limits>
#include <sstream>

#include "host/io/values.hpp"
#include "host/support/numbers.hpp"

namespace nqueens::cli {
namespace {

std::vector<int> parse_devices(const std::string& text) {
  std::vector<int> devices;
  std::istringstream items(text + ',');  // With the extra comma, "" and "0," end in an empty item.
  for (std::string item; std::getline(items, item, ',');) {
    const auto device = parse_whole_number(item);
    if (!device || *device > std::numeric_limits<int>::max()) {
      throw InputError(fmt::format(
          "--devices must be GPU numbers such as 0,2, not '{}'; 'nqueens devices' lists them",
          text));
    }
    devices.push_back(static_cast<int>(*device));
  }
  return devices;
}

}  // namespace

void add_time_limit(Command& command, RawValue& text, const std::string& help) {
  command.add_option("--time-limit", "TIME", text, help);
}

std::optional<double> parse_time_limit(const RawValue& text) {
  return text ? std::optional(parse_duration("--time-limit", *text)) : std::nullopt;
}

void OutputFlags::add_to(Command& command) {
  command.add_flag("--json", json, "Print one JSON object");
  command.add_flag("-q,--quiet", quiet, "No progress or notes, only errors");
}

void ResourceFlags::add_to(Command& command) {
  command.add_option("--backend", "auto|cpu|cuda", backend,
                     "Where to run (default: GPUs for long jobs)");
  command.add_option("--threads", "T", threads, "CPU threads (default: all usable cores)");
  command.add_option("--devices", "LIST", devices, "GPUs to use, such as 0,2 (default: all)");
}

Resources ResourceFlags::parse() const {
  Resources resources;
  resources.backend = parse_choice("--backend", backend.value_or("auto"),
                                   {Backend::automatic, Backend::cpu, Backend::cuda});
  if (threads) resources.threads = parse_in_range("--threads", *threads, 1, kMaxThreads);
  if (devices) resources.devices = parse_devices(*devices);
  return resources;
}

}  // namespace nqueens::cli
