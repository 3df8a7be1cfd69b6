#include <cstring>

#include "finder.hpp"
#include "perfect_hash.inc"

bench::finder bench::gperf_finder() {
  return counting([](const std::string& name) { return Perfect_Hash::in_word_set(name.data(), name.size()); });
}
