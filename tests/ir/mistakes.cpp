#include <opsig/hash.hpp>

#include "blocks.hpp"
#include "graphs.hpp"
#include "packed.hpp"

using namespace opsig::literals;

long stride_of(const linked::node& node) {
  const auto pool = opsig::cast<t::pool>(node);
#if defined(FAIL_misspelt_attribute)
  // expect: t.pool: there is no attribute `strides`; did you mean `stride`?
  return pool.attr<"strides">();
#elif defined(FAIL_field_of_another_kind)
  // expect: there is no input `stride`; the op has `x`, `scale`, `bias` (`stride` is among its attributes)
  return pool.input<"stride">();
#else
  return pool.attr<"stride">();
#endif
}

bool build(opsig::builder<linked::node>& b, opsig::type* x) {
#if defined(FAIL_misspelt_argument)
  // expect: t.pool: there is no attribute `mdoe`; did you mean `mode`?
  return !b.create<t::pool>(x, "mdoe"_attr = "max");
#elif defined(FAIL_operand_too_many)
  // expect: t.pool: expected 1 to 3 operands
  return !b.create<t::pool>(x, x, x, x, "mode"_attr = "max");
#elif defined(FAIL_foreign_argument)
  // expect: t.pool: argument 2 is no value of this IR
  return !b.create<t::pool>(x, 2);
#elif defined(FAIL_node_with_several_results)
  // expect: t.relu: argument 1 is a node that need not have exactly one result
  return !b.create<t::relu>(b.create<t::top>(x));
#else
  return !b.create<t::pool>(x, "mode"_attr = "max") || !b.create<t::relu>(b.create<t::top>(x)->output<"y">());
#endif
}

struct own_node {
  std::vector<int> values;
  std::vector<opsig::named_attr> attrs;
};

#ifdef FAIL_no_adapter
// expect: the type `own_node` has no adapter; specialise opsig::adapter for it
#else
template <>
struct opsig::adapter<own_node> {
  using value = int;
  static op_view op(const own_node&);
  static const std::vector<int>& operands(const own_node&);
  static const std::vector<named_attr>& attrs(const own_node&);
  static type type_of(int);
#ifdef FAIL_attr_at_by_name
  // expect: the adapter of `own_node` needs `template <class T> static T attr_at(const node&, size_t index)`
  static attribute attr_at(const own_node&, std::string_view name);
#endif
#ifdef FAIL_member_of_another_form
  // expect: the adapter of `own_node` needs `static ... results(const node&)`
  static int results(const own_node&);
#else
  static const std::vector<int>& results(const own_node&);
#endif
};
#endif

bool is_sound(const own_node& node) {
#ifdef FAIL_read_only_adapter
  // expect: the adapter of `own_node` needs `static void set_type(value, const opsig::type&)` to infer in place
  return !opsig::infer_in_place(node);
#else
  return !opsig::verify(node);
#endif
}

auto read_slot(const packed::node& node) {
#ifdef FAIL_kind_without_a_slot
  // expect: p.label: attribute `text`: attr_at in the adapter gives no string
  return opsig::cast<packed::label>(node).attr<"text">();
#else
  return opsig::cast<packed::slide>(node).attr<"s0">();
#endif
}

std::size_t hash_of([[maybe_unused]] const flat::node& row, [[maybe_unused]] const linked::node& node) {
#ifdef FAIL_values_without_a_hash
  // expect: to hash calls, the values of `flat::node` need a std::hash
  return opsig::hash_call(row);
#else
  return opsig::hash_call(node);
#endif
}

struct erasable : linked::node {};

template <>
struct opsig::adapter<erasable> : adapter<linked::node> {
  static erasable& create(graph&, const node_parts<erasable>&);
  static void erase_orphan(graph&, erasable&);
#ifdef FAIL_erasing_without_asking
  // expect: the adapter of `erasable` needs `static void erase_orphan(graph&, node&)` and `static bool is_used(
#else
  static bool is_used(const erasable&);
#endif
};

opsig::builder<erasable> eraser(linked::graph& graph) { return {graph, t::registry}; }

bool branch(opsig::builder<cfg::node>& b, [[maybe_unused]] opsig::builder<linked::node>& straight,
            const cfg::block* to) {
#if defined(FAIL_successor_left_out)
  // expect: c.br: expected 1 successor (dest), found 0
  return !b.create<cfg::br>();
#elif defined(FAIL_misspelt_successor)
  // expect: c.br: there is no successor `dets`; did you mean `dest`?
  return b.create<cfg::br>(to)->successor<"dets">() == to;
#elif defined(FAIL_branch_without_blocks)
  // expect: c.br: it branches, so the adapter of `linked::node` needs `using successor = ...`
  return !straight.create<cfg::br>(to);
#else
  return b.create<cfg::br>(to)->successor<"dest">() == to;
#endif
}

bool tune(opsig::builder<cfg::node>& b) {
#if defined(FAIL_enumerator_of_another_enum)
  // expect: c.tune: attribute `mode`: expected packed::pooling, found packed::rounding
  return !b.create<cfg::tune>("mode"_attr = packed::rounding::mean);
#elif defined(FAIL_list_of_another_enum)
  // expect: c.tune: attribute `steps`: expected packed::rounding, found packed::pooling
  return !opsig::infer<cfg::tune>("steps"_attr = {packed::mean});
#else
  return !b.create<cfg::tune>("mode"_attr = packed::mean) ||
         !opsig::infer<cfg::tune>("steps"_attr = {packed::rounding::mean}, "mode"_attr = "mean");
#endif
}

struct branching : linked::node {};

template <>
struct opsig::adapter<branching> : adapter<linked::node> {
  using successor = region;
#ifdef FAIL_successors_missing
  // expect: the adapter of `branching` needs `successors(const node&)` and `arguments(successor)`
#else
  static const std::vector<successor>& successors(const branching&);
#endif
#ifdef FAIL_property_of_a_node
  // expect: the adapter of `branching` needs `static bool has_property(value, std::string_view name)`
  static bool has_property(const branching&, std::string_view);
#else
  static truth has_property(value, std::string_view);
#endif
};

bool is_sound(const branching& node) { return !opsig::verify(node); }
