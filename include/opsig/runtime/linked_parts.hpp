// Answers for the parts of a linked registry.
#pragma once

#include <opsig/registry/aliases.hpp>
#include <opsig/runtime/link_source.hpp>
#include <opsig/runtime/part_index.hpp>

namespace opsig::detail {

class linked_parts final : public part_source, public link_source {
 public:
  template <size_t Capacity>
  constexpr linked_parts(part_list parts, index_storage<Capacity>& storage OPSIG_DETAIL_VIEWED)
      : part_source(storage.ops), parts_(parts), index_(parts, storage) {}

  [[nodiscard]] constexpr registry_view view() const OPSIG_DETAIL_VIEWED {
    tables whole = continued_by({}, *this);
    whole.parts = this;
    whole.has_parts = true;
    whole.has_only_parts = true;
    return registry_view(whole);
  }

  [[nodiscard]] size_t find_quickly(std::string_view name, int version) const override {
    if (!index_.is_filled()) return unsure;
    if (!fits_words(name.size())) return rule_out(name);
    const name_words wanted = words_of_name(name.data(), name.size());
    const uint64_t hash = quick_hash(wanted);
    const name_group& group = index_.group_for(hash);
    if (size_t id = 0; group.first_with(tag_of_hash(hash), id))
      return is_usual_answer(index_.record(id), wanted, name.size(), version) ? id : unsure;
    if (group.is_full()) return rule_out(name);
    return index_.has_aliases() ? unsure : surely_absent;
  }

  bool find(std::string_view name, int version, op_view& found) const override {
    if (index_.is_filled() || index_.try_to_fill()) {
      const size_t id = index_.newest(name);
      return id != no_op && find_in(index_.part_of(id), id - index_.id_in_part(id), name, version, found);
    }
    for (size_t i = 0; i != parts_.size(); ++i)
      if (link(i).newest(name) != no_op) return find_in(link(i), first_id(i), name, version, found);
    return false;
  }

  const tables* locate(size_t id, op_view& in_part) const override {
    if (index_.is_filled() && id < index_.size()) {
      in_part = index_.part_of(id).op(index_.id_in_part(id));
      return &index_.part_of(id);
    }
    for (size_t i = 0; i != parts_.size(); ++i) {
      if (id < link(i).size) {
        in_part = link(i).op(id);
        return &link(i);
      }
      id -= link(i).size;
    }
    return nullptr;
  }

  // The number of ops, or the first collision.
  [[nodiscard]] result<size_t> check() const {
    for (size_t later = 0; later != parts_.size(); ++later) {
      if (link(later).has_more)
        return diagnostic(errc::bad_declaration, to_text("part ", later + 1, " is no constant registry"));
      for (const op_view op : *parts_[later])
        for (size_t earlier = 0; earlier != later; ++earlier)
          if (link(earlier).newest(op.name()) != no_op) return shared_name(op, earlier, later);
    }
    const registry_view whole = view();
    // The second check takes for granted that no alias fails the first.
    for (const alias_view& alias : whole.aliases())
      if (const text mistake = alias_conflict(view_access::of(whole), alias); !mistake.empty())
        return diagnostic(errc::collision, mistake);
    for (const alias_view& alias : whole.aliases())
      if (const text mistake = alias_target_mistake(view_access::of(whole), alias); !mistake.empty())
        return diagnostic(errc::collision, mistake);
    return whole.size();
  }

 private:
  [[nodiscard]] size_t link_count() const override { return parts_.size(); }
  [[nodiscard]] const tables& link(size_t position) const override { return view_access::of(*parts_[position]); }
  [[nodiscard]] size_t first_id(size_t position) const override {
    size_t earlier_ops = 0;
    for (size_t i = 0; i != position; ++i) earlier_ops += link(i).size;
    return earlier_ops;
  }

  // Spares a miss the resolver, which would ask every part for its aliases.
  [[nodiscard]] OPSIG_DETAIL_NOINLINE size_t rule_out(std::string_view name) const {
    return index_.has_aliases() || index_.newest(name) != no_op ? unsure : surely_absent;
  }

  static bool find_in(const tables& part, size_t first, std::string_view name, int version, op_view& found) {
    const size_t id = part.id_at_version(name, version);
    if (id != no_op) found = {part.op(id), first + id};
    return id != no_op;
  }
  static diagnostic shared_name(const op_view& op, size_t earlier, size_t later) {
    const text note = to_text("it is in parts ", earlier + 1, " and ", later + 1,
                              "; rename one, or put all its versions in one part");
    return diagnostic(errc::collision, note).in_op(op.name());
  }

  part_list parts_;
  part_index index_;
};

}  // namespace opsig::detail
