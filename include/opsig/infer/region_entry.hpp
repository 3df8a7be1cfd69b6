// What an op hands to one of its regions, as its `.enter` rule says it.
#pragma once

#include <opsig/facts/oracle.hpp>
#include <opsig/type/type.hpp>

namespace opsig::inline v2 {

namespace detail {
struct entry_access;
}

// The region that an `.enter` rule is asked about, and what the rule says of it.
class region_entry {
 public:
  // These give the region's name in the op's declaration, and which of a variadic one it is.
  [[nodiscard]] constexpr std::string_view name() const { return name_; }
  [[nodiscard]] constexpr size_t member() const { return member_; }
  // The type that the region itself states for an argument; unknown past the last.
  [[nodiscard]] constexpr type stated(size_t argument) const {
    return argument < stated_.size() ? stated_[argument] : type();
  }

  // These give the next argument. A carried one is `first` the first time, and after that what the region gave at the
  // position `result` the time before.
  constexpr void pass(const type& argument) { carry(argument, not_carried); }
  constexpr void carry(const type& first, size_t result) {
    arguments_.push_back(first);
    sources_.push_back(result);
  }

  // Whether the region runs at least once; `maybe` unless a rule says.
  constexpr void set_runs(truth runs) { runs_ = runs; }

 private:
  friend struct detail::entry_access;
  static constexpr size_t not_carried = SIZE_MAX;

  size_t position_ = 0;  // among the call's regions
  std::string_view name_;
  size_t member_ = 0;
  array_view<type> stated_;
  detail::buffer<type, 4> arguments_;
  detail::buffer<size_t, 4> sources_;
  truth runs_ = truth::maybe;
  bool is_answered_ = false;
};

namespace detail {

struct entry_access {
  static constexpr void ask(region_entry& entry, size_t position, array_view<type> stated) {
    entry.position_ = position;
    entry.stated_ = stated;
  }
  static constexpr size_t position(const region_entry& entry) { return entry.position_; }
  static constexpr array_view<type> stated(const region_entry& entry) { return entry.stated_; }
  static constexpr void mark_answered(region_entry& entry) { entry.is_answered_ = true; }
  // Before the rules run.
  static constexpr void open(region_entry& entry, std::string_view name, size_t member) {
    entry.name_ = name;
    entry.member_ = member;
    entry.is_answered_ = true;
  }
  // False for an op that does not say what its regions take.
  static constexpr bool is_answered(const region_entry& entry) { return entry.is_answered_; }
  static constexpr buffer<type, 4>& arguments(region_entry& entry OPSIG_DETAIL_VIEWED) { return entry.arguments_; }
  // The position of the result that an argument carries on; past every result for any other argument.
  static constexpr size_t source(const region_entry& entry, size_t argument) {
    return argument < entry.sources_.size() ? entry.sources_[argument] : region_entry::not_carried;
  }
  static constexpr truth runs(const region_entry& entry) { return entry.runs_; }
};

// What a graph or a set of facts adds to a call.
struct call_setting {
  fact_oracle* known = nullptr;
  // If set, the engine only asks the op what this region takes.
  region_entry* entry = nullptr;
};

}  // namespace detail
}  // namespace opsig::inline v2
