// Each op's compiled record, as a constant of its own, so that each has its own budget of evaluation steps.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/base/name_hash.hpp>
#include <opsig/declare/op_compiler.hpp>

namespace opsig::inline v2 {

namespace detail {
// A base, since GCC would mangle the whole list into the name of a member of op_list.
template <size_t N>
struct list_size {
  static constexpr size_t size = N;
};
}  // namespace detail

template <class... Ops>
struct op_list : detail::list_size<sizeof...(Ops)> {};

namespace detail {

// Exists only during compilation: tables copy the bytes that are used.
struct staged_op {
  size_t size;  // 0 for a mistake
  size_t rule_count;
  size_t name_size;
  size_t namespace_size;
  int since;
  uint64_t hash;
  uint64_t namespace_hash;
  bool is_op;
  const op_def* def;
  rule rules[max_rules];
  char bytes[max_record_size];

  [[nodiscard]] constexpr std::string_view name() const { return {bytes + header::name, name_size}; }
  [[nodiscard]] constexpr signature view() const { return size == 0 ? signature() : signature({bytes}, rules); }
};

constexpr staged_op stage(const op_def& def) {
  staged_op op{};
  text mistake;
  const clause_list& clauses = def_access::clauses(def);
  op.size = op_compiler(clauses, op.bytes, op.rules, mistake).run();
  op.is_op = true;
  op.def = &def;
  if (op.size == 0) return op;
  const char* name = op.bytes + header::name;
  op.rule_count = load8(op.bytes + header::rule_count);
  op.name_size = clauses.name.size;
  op.namespace_size = namespace_of({name, op.name_size}).size();
  op.since = clauses.since;
  op.hash = quick_hash(name, op.name_size);
  op.namespace_hash = hash_name(name, op.namespace_size);
  return op;
}

// Why a definition does not compile.
constexpr diagnostic mistake_in(const op_def& def) {
  staged_op scratch{};
  text mistake;
  op_compiler compiler(def_access::clauses(def), scratch.bytes, scratch.rules, mistake);
  compiler.run();
  return compiler.explain();
}

template <class Op>
inline constexpr staged_op staged{};
template <op_type Op>
inline constexpr staged_op staged<Op> = stage(Op::def);

// The spare entry keeps the array from being empty.
template <size_t N>
struct staged_array {
  const staged_op* at[N + 1];
};

template <class... Ops>
static consteval staged_array<sizeof...(Ops)> stage_all(op_list<Ops...> /*list*/) {
  return {{&staged<Ops>..., nullptr}};
}

template <class... Ops>
constexpr std::string_view type_name_in(op_list<Ops...> /*list*/, size_t index) {
  constexpr std::string_view (*names[])() = {&type_name<Ops>..., nullptr};
  return names[index]();
}

// Not specialised on the pack: GCC walks a variable's template arguments each time a constant expression reads it.
inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
template <class List>
struct staged_list {
  static constexpr size_t size = List::size;
  static constexpr staged_array<size> array = stage_all(List());
  static constexpr const staged_op* const* ops = array.at;

  static constexpr std::string_view type_name_at(size_t index) { return type_name_in(List(), index); }
};
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

constexpr size_t first_mistake(const staged_op* const* ops, size_t size) {
  size_t i = 0;
  while (i != size && ops[i]->size != 0) ++i;
  return i;
}

// Whether all are sound ops. If not, it stops compilation at the first that is not.
template <class List>
static constexpr bool check_ops() {
  using list = staged_list<List>;
  constexpr size_t index = first_mistake(list::ops, list::size);
  if constexpr (index == list::size) {
    return true;
  } else if constexpr (list::ops[index]->is_op) {
    return !check<sentence(mistake_in(*list::ops[index]->def))>();
  } else {
    return !check<sentence("the type ", named(list::type_name_at(index)),
                           " is not an op; declare it with OPSIG_REG_OP, or give it a member 'static constexpr auto "
                           "def = opsig::op(...)'")>();
  }
}

// One op's record at its exact size, for code that names the op without a registry.
template <size_t Size, size_t Rules>
struct lone_record {
  char bytes[Size];
  rule rules[Rules == 0 ? 1 : Rules];
};

template <size_t Size, size_t Rules>
constexpr lone_record<Size, Rules> trim(const staged_op& op) {
  lone_record<Size, Rules> record{};
  copy_bytes(record.bytes, op.bytes, Size);
  for (size_t i = 0; i != Rules; ++i) record.rules[i] = op.rules[i];
  return record;
}

template <class Op>
OPSIG_DETAIL_HIDDEN inline constexpr auto lone = trim<staged<Op>.size, staged<Op>.rule_count>(staged<Op>);

template <class Op>
constexpr signature lone_signature() {
  if constexpr (check_ops<op_list<Op>>()) return {{lone<Op>.bytes}, lone<Op>.rules};
  return {};
}

// An enum, a type of the user's, or a list of one; void for an attribute of a built-in type.
template <class Op, size_t Index>
using declared_type = typename decltype(type_with_id<adapted_type_at(def_access::clauses(Op::def), Index)>())::type;

}  // namespace detail

template <class Op>
inline constexpr signature signature_of = detail::lone_signature<Op>();

template <class Op>
inline constexpr std::string_view name_of = detail::lone_signature<Op>().name();

}  // namespace opsig::inline v2
