#include "host/cli/flags.hpp"

#include <CLI/CLI.hpp>

#include <limits>
#include <sstream>

#include "host/formats/numbers.hpp"
#include "host/formats/values.hpp"

namespace nqueens::cli {
namespace {

std::vector<int> parse_devices(const std::string& text) {
  std::vector<int> devices;
  std::istringstream items(text + ',');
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

CLI::Option* add_text_option(CLI::App& command, const std::string& name,
                             std::optional<std::string>& text, const std::string& help) {
  return command.add_option_function<std::string>(
      name, [&text](const std::string& typed) { text = typed; }, help);
}

void OutputFlags::add_to(CLI::App& command) {
  command.add_flag("--json", json, "Print one JSON object");
  command.add_flag("-q,--quiet", quiet, "No progress or notes, only errors");
}

void ResourceFlags::add_to(CLI::App& command) {
  add_text_option(command, "--backend", backend, "auto (GPUs for long jobs), cpu or cuda")
      ->type_name("NAME");
  add_text_option(command, "--threads", threads, "CPU threads (default: all usable cores)")
      ->type_name("T");
  add_text_option(command, "--devices", devices, "GPUs to use, such as 0,2 (default: all)")
      ->type_name("LIST");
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
