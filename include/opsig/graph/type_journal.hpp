// Remembers the types that inference overwrites in a block that it will run again.
#pragma once

#include <opsig/graph/graph_adapter.hpp>
#include <vector>

namespace opsig::detail {

template <class Node, bool IsKept>
class type_journal {
 public:
  constexpr void set_type(const value_of<Node>& value, const type& t) {
    if (IsKept && open_count_ != 0) entries_.push_back({value, type_of_value<Node>(value)});
    adapter_of<Node>::set_type(value, t);
  }

  // Gives a position to go back to. Each `open` is followed by one `close`.
  constexpr size_t open() {
    ++open_count_;
    return entries_.size();
  }
  constexpr void undo_to(size_t position) {
    while (entries_.size() != position) {
      adapter_of<Node>::set_type(entries_.back().value, entries_.back().before);
      entries_.pop_back();
    }
  }
  constexpr void close() {
    --open_count_;
    if (open_count_ == 0) entries_.clear();
  }

 private:
  struct entry {
    value_of<Node> value;
    type before;
  };

  std::vector<entry> entries_;
  size_t open_count_ = 0;
};

}  // namespace opsig::detail
