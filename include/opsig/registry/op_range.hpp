// Some ops of a registry, each once: those of constant tables namespace by namespace, then those added at run time.
#pragma once

#include <opsig/registry/tables.hpp>

namespace opsig {

namespace detail {
class resolver;
}

class op_range : public detail::indexed<op_range> {
 public:
  using value_type = op_view;

  [[nodiscard]] constexpr size_t size() const {
    size_t total = loose_.size();
    for (const span& part : spans_) total += part.end - part.begin;
    return total;
  }
  constexpr op_view operator[](size_t index) const {
    for (const span& part : spans_) {
      if (index < part.end - part.begin) return tables_.op(tables_.order[part.begin + index]);
      index -= part.end - part.begin;
    }
    if (index >= loose_.size()) detail::misuse("this range has no op with that index");
    return loose_[index];
  }

 private:
  friend class detail::resolver;

  // Positions in the tables' order. Those of two namespaces are nested or apart.
  struct span {
    size_t begin;
    size_t end;
  };

  constexpr explicit op_range(const detail::tables& source) : tables_(source) {}
  constexpr void add(span next) {
    if (next.begin == next.end) return;
    for (size_t i = spans_.size(); i-- > 0;) {
      if (spans_[i].begin <= next.begin && next.end <= spans_[i].end) return;
      if (next.begin <= spans_[i].begin && spans_[i].end <= next.end) spans_.erase(i, 1);
    }
    spans_.push_back(next);
  }

  detail::tables tables_;
  detail::buffer<span, 8> spans_;
  detail::buffer<op_view, 8> loose_;
};

}  // namespace opsig
