// Times several ways of doing the same work, in turns, so that a busy machine slows them all alike.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

struct contender {
  std::string name;
  std::function<void()> work;
};

struct timing {
  double median;  // nanoseconds an item
  double spread;  // the interquartile range over the median
};

// Stops the optimiser from dropping the work that made `value`.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "g"(&value) : "memory");
}

inline double cpu_nanoseconds() {
  std::timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// Prints the samples of each against those of the first.
inline std::vector<timing> print_timings(std::string_view title, const std::vector<std::string>& names,
                                         std::vector<std::vector<double>>& samples) {
  fmt::print("{}\n  {:<28}{:>14}{:>9}{:>9}\n", title, "", "median", "spread", "ratio");
  std::vector<timing> timings;
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::vector<double>& sorted = samples[i];
    std::sort(sorted.begin(), sorted.end());
    const double median = sorted[sorted.size() / 2];
    timings.push_back({median, (sorted[sorted.size() * 3 / 4] - sorted[sorted.size() / 4]) / median});
    fmt::print("  {:<28}{:>11.1f} ns{:>8.0f}%{:>9.2f}\n", names[i], median, 100 * timings[i].spread,
               median / timings[0].median);
  }
  return timings;
}

// Prints a table of the contenders against the first. One call of `work` handles `items` items.
inline std::vector<timing> compare(std::string_view title, double items, const std::vector<contender>& contenders,
                                   int rounds = 31) {
  std::vector<std::vector<double>> samples(contenders.size());
  for (int round = -1; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const double start = cpu_nanoseconds();
      contenders[i].work();
      if (round >= 0) samples[i].push_back((cpu_nanoseconds() - start) / items);
    }
  }
  std::vector<std::string> names;
  for (const contender& next : contenders) names.push_back(next.name);
  return print_timings(title, names, samples);
}

}  // namespace bench
