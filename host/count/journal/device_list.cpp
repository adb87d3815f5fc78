#include "host/count/journal/device_list.hpp"

#include <map>
#include <set>
#include <string>
#include <utility>

namespace nqueens::journal {

DeviceList list_devices(const std::vector<Source>& sources, const StoredRecords& records) {
  std::vector<bool> has_records(sources.size());
  for (const StoredRecord& record : records) has_records[record.source] = true;
  struct Group {
    std::vector<std::size_t> sources;
    std::set<std::string> builds;
  };
  std::map<std::pair<std::string, std::string>, Group> groups;
  for (std::size_t source = 0; source < sources.size(); ++source) {
    if (!has_records[source]) continue;
    const Provenance made = sources[source].provenance.value_or(Provenance{});
    Group& group = groups[{made.host, made.device}];
    group.sources.push_back(source);
    if (!made.build.empty()) group.builds.insert(made.build);
  }
  DeviceList list{{}, std::vector<std::size_t>(sources.size())};
  for (const auto& [name, group] : groups) {
    for (const std::size_t source : group.sources) list.of_source[source] = list.devices.size();
    list.devices.push_back({name.first, name.second, {group.builds.begin(), group.builds.end()}});
  }
  return list;
}

}  // namespace nqueens::journal
