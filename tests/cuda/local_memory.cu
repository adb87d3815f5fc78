// A kernel that needs local memory, to show that the build's check for local memory can fail.
// NOLINTNEXTLINE(misc-use-internal-linkage): the compiler would drop it.
__global__ void tally(int* values) {
  int counts[256] = {};  // NOLINT(modernize-avoid-c-arrays)
  for (int i = 0; i < values[0]; ++i) ++counts[values[i] & 255];
  values[0] = counts[values[1] & 255];
}
