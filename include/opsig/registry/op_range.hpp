// Some ops of a registry, each once: those of constant tables namespace by namespace, then those added at run time.
#pragma once

#include <opsig/registry/tables.hpp>

namespace opsig::inline v2 {

namespace detail {
class resolver;
}

// The ops that a query found.
class op_range : public detail::indexed<op_range> {
 public:
  // The type of an item.
  using value_type = op_view;

  // These read it as a list.
  [[nodiscard]] constexpr size_t size() const { return spanned_ + loose_.size(); }
  constexpr op_view operator[](size_t index) const {
    if (index >= size()) detail::misuse("this range has no op with that index");
    if (index >= spanned_) return loose_[index - spanned_];
    const span& part = span_holding(index);
    return tables_.op(tables_.order[part.begin + index - part.first_index]);
  }

 private:
  friend class detail::resolver;

  // Positions in the tables' order. Those of two namespaces are nested or apart.
  struct span {
    size_t begin;
    size_t end;
    size_t first_index;  // of its first op in this range
  };

  constexpr explicit op_range(const detail::tables& source) : tables_(source) {}

  constexpr void add(size_t begin, size_t end) {
    if (begin == end) return;
    spans_.push_back({begin, end, spanned_});
    spanned_ += end - begin;
  }

  // Drops each span that lies in another, or repeats an earlier one. The rest keep their order.
  constexpr void drop_nested_spans() {
    if (spans_.size() < 2) return;
    detail::sort_by(spans_, [](const span& a, const span& b) {
      if (a.begin != b.begin) return a.begin < b.begin;
      return a.end != b.end ? a.end > b.end : a.first_index < b.first_index;
    });
    size_t kept = 1;
    for (const span& next : spans_)
      if (next.end > spans_[kept - 1].end) spans_[kept++] = next;
    spans_.truncate(kept);
    detail::sort_by(spans_, [](const span& a, const span& b) { return a.first_index < b.first_index; });
    spanned_ = 0;
    for (span& next : spans_) {
      next.first_index = spanned_;
      spanned_ += next.end - next.begin;
    }
  }

  [[nodiscard]] constexpr const span& span_holding(size_t index) const {
    const auto starts_later = [&](size_t i) { return spans_[i].first_index > index; };
    return spans_[detail::first_where(1, spans_.size(), starts_later) - 1];
  }

  detail::tables tables_;
  detail::buffer<span, 8> spans_;
  size_t spanned_ = 0;  // the ops in all spans
  detail::op_buffer loose_;
};

}  // namespace opsig::inline v2
