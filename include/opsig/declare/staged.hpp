// Each op's compiled record, as a constant of its own, so that each has its own budget of evaluation steps.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/base/name_hash.hpp>
#include <opsig/declare/op_compiler.hpp>
#include <utility>

namespace opsig::inline v2 {

namespace detail {
// A base, since GCC would mangle the whole list into the name of a member of op_list.
template <size_t N>
struct list_size {
  static constexpr size_t size = N;  // the number of ops
};
}  // namespace detail

// A list of op types, such as the one that OPSIG_COLLECT declares.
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
  bool has_def;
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
  op.has_def = true;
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

// Of an op whose definition is no constant, or of a type that is no op.
constexpr staged_op refused_op(bool is_op) {
  staged_op op{};
  op.is_op = is_op;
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

// Clang drops a `def` that has an error, but the macro's other member still shows that the type was meant as an op.
template <class Op>
inline constexpr staged_op staged = refused_op(has_place<Op>);
// Reading a definition that is no constant would give an error for each constant that depends on it.
template <op_type Op>
inline constexpr staged_op staged<Op> =
    OPSIG_DETAIL_IS_CONSTANT(def_access::clauses(Op::def).count) ? stage(Op::def) : refused_op(true);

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

// The position of the first mistake from `start` on; else `size`.
constexpr size_t next_mistake(const staged_op* const* ops, size_t start, size_t size) {
  while (start != size && ops[start]->size != 0) ++start;
  return start;
}

constexpr bool have_one_cause(const staged_op& a, const staged_op& b) {
  if (!a.has_def || !b.has_def) return a.is_op && b.is_op && a.has_def == b.has_def;
  const diagnostic first = mistake_in(*a.def);
  const diagnostic second = mistake_in(*b.def);
  return first.where() == second.where() && first.note() == second.note();
}

// Whether an earlier op has the same mistake in the same clause, as when one extends the other.
constexpr bool repeats_a_mistake(const staged_op* const* ops, size_t position) {
  for (size_t i = next_mistake(ops, 0, position); i != position; i = next_mistake(ops, i + 1, position))
    if (have_one_cause(*ops[i], *ops[position])) return true;
  return false;
}

template <size_t Position, class Op>
struct listed_op {};
template <class List, class Positions = std::make_index_sequence<List::size>>
struct listed_ops;
template <class... Ops, size_t... Position>
struct listed_ops<op_list<Ops...>, std::index_sequence<Position...>> : listed_op<Position, Ops>... {};
template <size_t Position, class Op>
Op* op_listed_at(const listed_op<Position, Op>*);

template <class List, size_t Position>
static constexpr void report_op() {
  using list = staged_list<List>;
  using op = std::remove_pointer_t<decltype(op_listed_at<Position>(static_cast<listed_ops<List>*>(nullptr)))>;
  if constexpr (!list::ops[Position]->is_op) {
    check<sentence("the type ", named(type_name<op>()),
                   " is not an op; declare it with OPSIG_REG_OP, or give it a member 'static constexpr auto "
                   "def = opsig::op(...)'")>();
  } else if constexpr (list::ops[Position]->has_def) {
    check<sentence(mistake_in(op::def)), op>();
  } else {
    check<sentence("the definition of ", named(type_name<op>()),
                   " is no constant; mend any error in it above, and make it and its helpers constexpr"),
          op>();
  }
}

// A file with more broken ops than this has most likely one cause for them.
inline constexpr size_t most_reported_ops = 16;

// Whether all are sound ops. If not, it stops compilation with a sentence for each that is not.
template <class List, size_t Start = 0, size_t Reported = 0>
static constexpr bool check_ops() {
  constexpr size_t position = next_mistake(staged_list<List>::ops, Start, List::size);
  if constexpr (position != List::size && Reported != most_reported_ops) {
    if constexpr (!repeats_a_mistake(staged_list<List>::ops, position)) report_op<List, position>();
    check_ops<List, position + 1, Reported + 1>();
  }
  return position == List::size;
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

// The signature of an op, without a registry.
template <class Op>
inline constexpr signature signature_of = detail::lone_signature<Op>();

// The name that an op was declared with.
template <class Op>
inline constexpr std::string_view name_of = detail::lone_signature<Op>().name();

}  // namespace opsig::inline v2
