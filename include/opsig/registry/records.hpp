// Lays the records of a registry out in pages, with the rules that the registry attaches.
#pragma once

#include <opsig/registry/entries.hpp>
#include <opsig/registry/name_index.hpp>

namespace opsig::detail {

// Directives that name one op, as a list for each id. Indices count from 1.
template <size_t N, size_t Directives>
struct attachments {
  size_t stray;  // one that names an op which is not there
  uint32_t first[N + 1];
  uint32_t next[Directives + 1];
};

template <size_t N, size_t Directives>
constexpr attachments<N, Directives> attach(staged_ops ops, const name_index<N>& index, const directive* directives) {
  attachments<N, Directives> out{};
  for (size_t i = Directives; i != 0; --i) {
    const directive& next = directives[i - 1];
    if (next.kind != directive_kind::rule && next.kind != directive_kind::revive) continue;
    const size_t id = next.op->size == 0 ? no_op : id_in(index, ops, *next.op);
    if (id == no_op && !next.optional) out.stray = i;
    if (id == no_op) continue;
    // The same entry can arrive through two registries.
    size_t twin = out.first[id];
    while (twin != 0 && !same_object(directives[twin - 1].identity, next.identity)) twin = out.next[twin];
    if (twin != 0) continue;
    out.next[i] = out.first[id];
    out.first[id] = static_cast<uint32_t>(i);
  }
  return out;
}

// All that copying records needs, without templates.
struct record_plan {
  staged_ops ops;
  const directive* directives;
  const uint32_t* first_attached;
  const uint32_t* next_attached;

  [[nodiscard]] constexpr size_t rule_count(size_t id) const {
    size_t count = ops[id]->rule_count;
    for (size_t i = first_attached[id]; i != 0; i = next_attached[i])
      count += directives[i - 1].kind == directive_kind::rule ? 1 : 0;
    return count;
  }
};

inline constexpr size_t max_pages = 1'024;

template <size_t N>
struct placement {
  size_t page_count;  // full ones; the tail follows
  size_t tail_size;
  size_t rule_count;
  bool fits;
  struct start {
    uint32_t id;
    uint32_t rule;
  } starts[max_pages + 2];
  uint32_t offsets[N + 1];
};

template <size_t N>
constexpr placement<N> place_records(const record_plan& plan) {
  placement<N> out{};
  size_t used = 0;
  size_t rules = 0;
  size_t pages = 0;
  for (size_t id = 0; id != N; ++id) {
    if (used + plan.ops[id]->size > page_size) {
      ++pages;
      if (pages == max_pages) return {};
      out.starts[pages] = {static_cast<uint32_t>(id), static_cast<uint32_t>(rules)};
      used = 0;
    }
    out.offsets[id] = static_cast<uint32_t>(pages * page_size + used);
    used += plan.ops[id]->size;
    const size_t count = plan.first_attached[id] == 0 ? plan.ops[id]->rule_count : plan.rule_count(id);
    rules += count;
    if (count > UINT8_MAX || rules > UINT16_MAX) return {};
  }
  out.starts[pages + 1] = {N, static_cast<uint32_t>(rules)};
  out.page_count = pages;
  out.tail_size = used;
  out.rule_count = rules;
  out.fits = true;
  return out;
}

constexpr void copy_records(char* out, const record_plan& plan, size_t first, size_t last, size_t first_rule) {
  for (size_t id = first; id != last; ++id) {
    char* const record = out;
    out += plan.ops[id]->size;
    copy_bytes(record, plan.ops[id]->bytes, plan.ops[id]->size);
    if (plan.ops[id]->rule_count == 0 && plan.first_attached[id] == 0) continue;
    store(record + header::first_rule, first_rule, 2);
    record[header::rule_count] = static_cast<char>(plan.rule_count(id));
    first_rule += plan.rule_count(id);
    for (size_t i = plan.first_attached[id]; i != 0; i = plan.next_attached[i])
      if (plan.directives[i - 1].kind == directive_kind::revive)
        record[header::flags] = static_cast<char>(record[header::flags] & ~removed_flag);
  }
}

template <class Bytes, size_t N>
constexpr Bytes fill_page(const record_plan& plan, const placement<N>& places, size_t index) {
  Bytes out{};
  copy_records(out.bytes, plan, places.starts[index].id, places.starts[index + 1].id, places.starts[index].rule);
  return out;
}

template <size_t Count>
struct rule_block {
  rule rules[Count + 1];
};

// Function pointers can be compared but not hashed, so each is looked for among those used last. A budget of
// comparisons keeps that within the compilers' limits; once it is spent, only the latest few are tried.
class rule_sharing {
 public:
  constexpr rule_sharing(rule* out OPSIG_DETAIL_VIEWED, uint16_t* holders OPSIG_DETAIL_VIEWED)
      : out_(out), holders_(holders) {}

  constexpr void add(const rule& next) {
    const size_t index = count_++;
    const size_t last = spent_ > budget && held_ > 2 ? held_ - 2 : 0;
    size_t at = held_;
    while (at != last && !(same_object(out_[holders_[at - 1]].run, next.run) &&
                           same_object(out_[holders_[at - 1]].promote, next.promote)))
      --at;
    spent_ += held_ - at;
    if (at == last) {
      holders_[held_++] = static_cast<uint16_t>(index);
      out_[index] = next;
      return;
    }
    const uint16_t holder = holders_[at - 1];
    holders_[at - 1] = holders_[held_ - 1];
    holders_[held_ - 1] = holder;
    out_[index] = {next.kind, static_cast<uint16_t>(index - holder), nullptr, nullptr, nullptr};
  }

 private:
  static constexpr size_t budget = 150'000;

  rule* out_;
  uint16_t* holders_;  // the entries that hold a function, the latest used last
  size_t spent_ = 0;
  size_t count_ = 0;
  size_t held_ = 0;
};

template <size_t Count>
constexpr rule_block<Count> gather_rules(const record_plan& plan, size_t size) {
  rule_block<Count> out{};
  uint16_t holders[Count + 1]{};
  rule_sharing rules(out.rules, holders);
  for (size_t id = 0; Count != 0 && id != size; ++id) {
    for (size_t i = 0; i != plan.ops[id]->rule_count; ++i) rules.add(plan.ops[id]->rules[i]);
    for (size_t i = plan.first_attached[id]; i != 0; i = plan.next_attached[i])
      if (plan.directives[i - 1].kind == directive_kind::rule)
        rules.add({rule_kind::infer, 0, plan.directives[i - 1].run, nullptr, nullptr});
  }
  return out;
}

}  // namespace opsig::detail
