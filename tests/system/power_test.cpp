#include "host/system/power.hpp"

#include <gtest/gtest.h>

#include "tests/helpers/folder.hpp"

namespace nqueens {
namespace {

TEST(Nvml, FindsACardByItsUuidAndNamesTheDriver) {
  const Nvml nvml(NQUEENS_FAKE_NVML);
  EXPECT_EQ(nvml.joules("GPU-5c1f03ab"), 12.5);
  for (const char* uuid : {"GPU-00000000", "GPU-22222222", "GPU-99999999", ""})
    EXPECT_FALSE(nvml.joules(uuid)) << uuid;
  GpuList list;
  list.driver = "CUDA 13.0";
  Nvml("no-such-library.so").name_driver(list);
  nvml.name_driver(list);
  EXPECT_EQ(list.driver, "580.65, CUDA 13.0");
  EXPECT_FALSE(Nvml("no-such-library.so").joules("GPU-5c1f03ab"));
}

using Rapl = testing::InFolder;

TEST_F(Rapl, HasACounterForEachPackage) {
  for (const auto& [zone, name] : {std::pair<std::string, const char*>{"intel-rapl:0", "package-0"},
                                   {"intel-rapl:0:0", "core"},
                                   {"intel-rapl:1", "psys"},
                                   {"intel-rapl-mmio:0", "package-0"}}) {
    std::filesystem::create_directory(folder / zone);
    save(zone + "/name", name);
    save(zone + "/energy_uj", "7500000\n");
    save(zone + "/max_energy_range_uj", "9000000\n");
  }
  const std::vector<EnergyCounter> counters = cpu_energy_counters(folder / "");
  ASSERT_EQ(counters.size(), 1U);
  EXPECT_EQ(counters[0].joules(), 7.5);
  EXPECT_EQ(counters[0].wraps_at, 9);
  EXPECT_FALSE(watts_during(counters, [] {}));
  EXPECT_GT(watts_during(counters, [&] { save("intel-rapl:0/energy_uj", "5"); }), 0);
  EXPECT_FALSE(watts_during(counters, [&] { save("intel-rapl:0/energy_uj", ""); }));
  EXPECT_TRUE(cpu_energy_counters(folder / "absent").empty());
}

}  // namespace
}  // namespace nqueens
