// Pieces and reports as JSON. Nothing stores them, so both sides must have the same format.
#include <nlohmann/json.hpp>

#include <cstdint>

#include "host/count/pool/piece.hpp"
#include "host/support/json.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::pool {
namespace {

constexpr const char* kPieceKey = "nqueens_piece_1";

template <class Read>
auto read_message(std::string_view text, Read read) {
  try {
    return read(Json::parse(text).at(kPieceKey));
  } catch (const std::exception&) {
    throw MachineError("a worker has another version of nqueens; install the caller's on each");
  }
}

std::optional<int> int_or_nothing(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<int>());
}

Json device_report_json(const DeviceReport& report) {
  const Device& device = report.device;
  const Origin origin = device.origin.value_or(Origin());
  Json records = Json::array();
  for (const auto& [units, solutions] : report.checked) {
    records.push_back({units.first, units.size, static_cast<std::uint64_t>(solutions >> 64),
                       static_cast<std::uint64_t>(solutions)});
  }
  return {{"name", device.name},
          {"kind", device.kind},
          {"uuid", device.uuid},
          {"host", origin.host},
          {"build", origin.build},
          {"cpu", origin.cpu},
          {"seconds", device.seconds_at_work},
          {"wrong_answer", report.wrong_answer},
          {"was_refused", report.was_refused},
          {"checked", records}};
}

DeviceReport read_device_report(const Json& json) {
  DeviceReport report;
  Device& device = report.device;
  json.at("name").get_to(device.name);
  json.at("kind").get_to(device.kind);
  json.at("uuid").get_to(device.uuid);
  json.at("seconds").get_to(device.seconds_at_work);
  device.origin = {json.at("host"), json.at("build"), json.at("cpu")};
  json.at("wrong_answer").get_to(report.wrong_answer);
  json.at("was_refused").get_to(report.was_refused);
  for (const Json& record : json.at("checked")) {
    const auto [first, size, high, low] = record.get<std::array<std::uint64_t, 4>>();
    report.checked.push_back({{first, size}, Uint128{high} << 64 | low});
  }
  return report;
}

}  // namespace

std::string to_text(const Piece& piece) {
  Json units = Json::array();
  for (const auto [first, size] : piece.units) units.push_back({first, size});
  return json_line({{kPieceKey,
                     {{"header", journal::header_line(piece.header)},
                      {"units", units},
                      {"seconds", piece.seconds},
                      {"backend", piece.resources.backend},
                      {"threads", or_null(piece.resources.threads)},
                      {"devices", piece.resources.devices},
                      {"depth", or_null(piece.depth)}}}});
}

Piece parse_piece(std::string_view text) {
  return read_message(text, [](const Json& json) {
    const auto header = journal::parse_header(json.at("header").get<std::string>());
    if (!header) throw MachineError("unknown units");
    Piece piece;
    piece.header = *header;
    for (const Json& range : json.at("units")) piece.units.push_back({range.at(0), range.at(1)});
    json.at("seconds").get_to(piece.seconds);
    json.at("backend").get_to(piece.resources.backend);
    json.at("devices").get_to(piece.resources.devices);
    piece.resources.threads = int_or_nothing(json.at("threads"));
    piece.depth = int_or_nothing(json.at("depth"));
    return piece;
  });
}

std::string to_text(const Report& report) {
  Json devices = Json::array();
  for (const DeviceReport& device : report.devices) devices.push_back(device_report_json(device));
  return json_line({{kPieceKey,
                     {{"host", report.host},
                      {"devices", devices},
                      {"notes", report.notes},
                      {"failure", report.failure}}}});
}

Report parse_report(std::string_view text) {
  return read_message(text, [](const Json& json) {
    Report report;
    json.at("host").get_to(report.host);
    for (const Json& device : json.at("devices"))
      report.devices.push_back(read_device_report(device));
    json.at("notes").get_to(report.notes);
    json.at("failure").get_to(report.failure);
    return report;
  });
}

}  // namespace nqueens::pool
