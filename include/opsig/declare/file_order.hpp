// An order for a namespace's ops that does not depend on the order in which their headers were included.
#pragma once

#include <opsig/declare/staged.hpp>

namespace opsig::detail {

template <size_t N>
struct index_list {
  size_t count = 0;
  size_t at[N + 1]{};
};

// The rest of a path depends on how the file was reached.
constexpr std::string_view base_name(std::string_view path) {
  size_t begin = path.size();
  while (begin != 0 && path[begin - 1] != '/' && path[begin - 1] != '\\') --begin;
  return path.substr(begin);
}

constexpr bool is_source_file(std::string_view path) {
  return path.ends_with(".cpp") || path.ends_with(".cc") || path.ends_with(".cxx");
}

// Ops that follow one another and were declared in one file.
struct op_run {
  size_t begin;
  size_t end;
  std::string_view file_name;
  const staged_op* first_of_file;  // an include can cut a file into several runs
  bool is_collecting_file;

  // Headers go by name, and the one that collects comes last. Their first ops tell headers of one name apart.
  [[nodiscard]] constexpr bool comes_before(const op_run& other) const {
    if (is_collecting_file != other.is_collecting_file) return other.is_collecting_file;
    if (file_name != other.file_name) return file_name < other.file_name;
    const staged_op& own = *first_of_file;
    const staged_op& theirs = *other.first_of_file;
    return own.name() != theirs.name() ? own.name() < theirs.name() : own.since < theirs.since;
  }
};

constexpr std::string_view path_of(const staged_op& op) {
  return op.has_def ? def_access::clauses(*op.def).where().file : "";
}

constexpr bool same_path(std::string_view a, std::string_view b) {
  return a.size() == b.size() && same_bytes(a.data(), b.data(), a.size());
}

// Where each run starts, and after the last of them the number of ops.
template <size_t N>
constexpr index_list<N> find_run_starts(const staged_op* const* ops) {
  index_list<N> starts;
  for (size_t i = 0; i != N; ++i)
    if (i == 0 || !same_path(path_of(*ops[i]), path_of(*ops[i - 1]))) starts.at[starts.count++] = i;
  starts.at[starts.count] = N;
  return starts;
}

template <size_t Count>
struct op_runs {
  op_run at[Count];
};

template <size_t Count>
constexpr op_runs<Count> describe_runs(const staged_op* const* ops, const size_t* starts,
                                       std::string_view collecting_path) {
  op_runs<Count> runs{};
  constexpr size_t buckets = 2 * Count;
  size_t first_by_path[buckets]{};  // an op's index, counted from 1
  for (size_t i = 0; i != Count; ++i) {
    const std::string_view path = path_of(*ops[starts[i]]);
    size_t at = hash_name(path.data(), path.size()) % buckets;
    while (first_by_path[at] != 0 && !same_path(path_of(*ops[first_by_path[at] - 1]), path)) at = (at + 1) % buckets;
    if (first_by_path[at] == 0) first_by_path[at] = starts[i] + 1;
    runs.at[i] = {starts[i], starts[i + 1], base_name(path), ops[first_by_path[at] - 1],
                  same_path(path, collecting_path)};
  }
  return runs;
}

// One pass of a merge sort, which joins sorted groups of `width` in pairs. The runs of one file keep their order.
template <size_t Count>
constexpr op_runs<Count> merge_pairs(const op_runs<Count>& runs, size_t width) {
  op_runs<Count> out{};
  for (size_t begin = 0; begin < Count; begin += 2 * width) {
    const size_t middle = begin + width < Count ? begin + width : Count;
    const size_t end = middle + width < Count ? middle + width : Count;
    size_t left = begin;
    size_t right = middle;
    for (size_t i = begin; i != end; ++i) {
      const bool takes_right = left == middle || (right != end && runs.at[right].comes_before(runs.at[left]));
      size_t& taken = takes_right ? right : left;
      out.at[i] = runs.at[taken];
      ++taken;
    }
  }
  return out;
}

// `Runs` sorted in groups of `Width`. Each pass is a constant, so that it has its own budget of evaluation steps.
template <const auto& Runs, size_t Width>
inline constexpr auto sorted_in_groups = merge_pairs(sorted_in_groups<Runs, Width / 2>, Width / 2);
template <const auto& Runs>
inline constexpr auto sorted_in_groups<Runs, 1> = Runs;

constexpr size_t power_of_two_from(size_t count) { return count <= 1 ? 1 : 2 * power_of_two_from((count + 1) / 2); }

// `items`, which has one for each op, run by run.
template <size_t N, size_t Count>
constexpr index_list<N> arranged_by(const index_list<N>& items, const op_runs<Count>& runs) {
  index_list<N> out;
  for (const op_run& run : runs.at)
    for (size_t i = run.begin; i != run.end; ++i) out.at[out.count++] = items.at[i];
  return out;
}

}  // namespace opsig::detail
