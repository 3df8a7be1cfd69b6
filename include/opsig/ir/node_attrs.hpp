// All the attributes of a user's node, as a call takes them.
#pragma once

#include <opsig/ir/adapter.hpp>

namespace opsig::detail {

// From the adapter's `attrs`.
template <class Node>
class listed_attrs {
  using source = decltype(adapter_of<Node>::attrs(std::declval<const Node&>()));
  static constexpr bool in_place = std::is_convertible_v<source&, array_view<named_attr>>;

 public:
  constexpr explicit listed_attrs(const Node& node OPSIG_DETAIL_VIEWED) : source_(adapter_of<Node>::attrs(node)) {
    if constexpr (!in_place) {
      for (const auto& attr : source_) {
        if constexpr (std::is_convertible_v<decltype(attr), const named_attr&>)
          copies_.push_back(attr);
        else
          copies_.push_back({attr.first, attr.second});
      }
    }
  }
  [[nodiscard]] constexpr array_view<named_attr> all() OPSIG_DETAIL_VIEWED {
    if constexpr (in_place)
      return source_;
    else
      return copies_;
  }
  [[nodiscard]] constexpr bool is_readable() const { return true; }
  [[nodiscard]] constexpr diagnostic error() const { return {}; }

 private:
  source source_;  // kept, as the names are views of it
  std::conditional_t<in_place, no_region, buffer<named_attr, 4>> copies_;
};

// The same from the adapter's `attr_at`, which may not serve every kind.
template <class Node>
class indexed_attrs {
 public:
  constexpr explicit indexed_attrs(const Node& node) : op_(adapter_of<Node>::op(node)) {
    for (const attr_field field : op_.attrs()) {
      named_attr& attr = *copies_.extend(1);
      attr.name = field.name();
      if (read_stored_attr(node, op_, field, attr.value)) continue;
      unreadable_ = field.index();
      return;
    }
  }
  [[nodiscard]] constexpr array_view<named_attr> all() const OPSIG_DETAIL_VIEWED { return copies_; }
  [[nodiscard]] constexpr bool is_readable() const { return unreadable_ == SIZE_MAX; }
  [[nodiscard]] constexpr diagnostic error() const { return unreadable_attr(op_, unreadable_); }

 private:
  op_view op_;
  attr_list copies_;
  size_t unreadable_ = SIZE_MAX;
};

}  // namespace opsig::detail
