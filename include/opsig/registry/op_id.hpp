// An op or an id, as property tables and visit take them.
#pragma once

#include <opsig/registry/registry_view.hpp>

namespace opsig::detail {

class op_id {
 public:
  constexpr op_id(size_t id) : id_(id), record_{empty_record}, is_bare_(true) {}
  constexpr op_id(const op_view& op) : id_(op.id()), record_(signature_access::record(op)), is_bare_(false) {}

  // The id in `ops`, a registry or a view; op_view::no_id if it lacks the op. An op's own id counts only if it leads
  // back to that op, since the op may have come from another registry.
  template <class Ops>
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr size_t in(const Ops& ops) const {
    if (is_bare_ || leads_back(view_access::of(ops))) [[likely]]
      return id_;
    return id_ == op_view::no_id ? id_ : search(ops, record_);
  }

  // The part of a linked registry that the id leads to, and the op with its id there; null if it leads elsewhere.
  [[nodiscard]] const tables* part_in(const tables& whole, op_view& in_part) const {
    const tables* const part = whole.parts->locate(id_, in_part);
    return is_bare_ || signature_access::record(in_part).at == record_.at ? part : nullptr;
  }
  [[nodiscard]] constexpr bool is_bare() const { return is_bare_; }

 private:
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr bool leads_back(const tables& source) const {
    return id_ < source.size && same_object(source.record(id_).at, record_.at);
  }
  template <class Ops>
  OPSIG_DETAIL_NOINLINE static constexpr size_t search(const Ops& ops, record_view op) {
    const size_t id = view_access::of(ops).id_of(op.name(), op.since());
    return id == no_op ? op_view::no_id : id;
  }

  size_t id_;
  record_view record_;
  bool is_bare_;  // only an id, which must be taken on trust
};

}  // namespace opsig::detail
