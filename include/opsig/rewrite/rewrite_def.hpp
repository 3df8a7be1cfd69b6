// The builder of a rewrite: the clauses of an op, and two sides.
#pragma once

#include <opsig/declare/op_def.hpp>
#include <opsig/rewrite/functions.hpp>

namespace opsig::inline v2 {

namespace detail::rewriting {

// What a rewrite has beside an op's clauses. Its pieces belong to those clauses.
struct rewrite_clauses {
  piece uses{};
  piece from{};
  piece to{};
  replacement_function build = nullptr;
  piece computed_names[max_computed]{};
  attribute_function computed[max_computed]{};
  size_t computed_count = 0;
  piece examples[max_examples]{};
  size_t example_count = 0;
  bool is_of_one_op = false;  // its inputs and attributes are that op's
  bool is_conditional = false;
  bool allows_other_uses = false;
  bool allows_vaguer_types = false;
  bool assumes_purity = false;
};

// Whether a call must say which operands each input takes.
constexpr bool needs_groups(const clause_list& op) {
  bool follows_variadic = false;
  for (size_t i = 0; i != op.count; ++i) {
    if (op.items[i].kind != field_kind::input) continue;
    if (follows_variadic && op.items[i].arity() != arity::required) return true;
    follows_variadic = follows_variadic || op.items[i].arity() == arity::variadic;
  }
  return false;
}

// A call of the op that passes each input and attribute under its own name.
constexpr text call_of_itself(const clause_list& op, int first_version) {
  text call = to_text(op.view(op.name), '@', first_version == 0 ? op.since : first_version, "..", op.since, '(');
  const bool has_groups = needs_groups(op);
  for (const field_kind kind : {field_kind::input, field_kind::attribute}) {
    for (size_t i = 0; i != op.count; ++i) {
      if (op.items[i].kind != kind) continue;
      const std::string_view name = op.view(op.items[i].name);
      if (kind == field_kind::attribute) call << name << " = ";
      const bool is_group = has_groups && kind == field_kind::input;
      call << (is_group ? "[" : "") << name << (is_group ? "], " : ", ");
    }
  }
  return call << "...)";
}

struct rewrite_access;

}  // namespace detail::rewriting

// The definition of a rewrite. Its inputs and attributes are the variables that the left side binds.
class rewrite_def : public op_def {
  using chars = detail::chars;
  using pattern_arg = detail::pattern_arg;

 public:
  // Starts a definition, as OPSIG_REWRITE does.
  constexpr explicit rewrite_def(const chars& name, location where = location::current()) : op_def(name, where) {}

  // The calls that it replaces, in the text form; "_" is any one call.
  constexpr rewrite_def& from(const chars& side) {
    sides_.from = clauses().keep(side);
    return *this;
  }
  // One call of `Op`, or of its versions from `first_version` on. The rewrite gets that op's inputs and attributes.
  template <op_type Op>
  constexpr rewrite_def& from(int first_version = 0) {
    extends(Op::def);
    clauses().remove_if([](const detail::clause& item) { return item.inherited && item.kind > field_kind::attribute; });
    sides_.is_of_one_op = true;
    return from(detail::rewriting::call_of_itself(detail::def_access::clauses(Op::def), first_version));
  }
  // What takes their place.
  constexpr rewrite_def& to(const chars& side) {
    sides_.to = clauses().keep(side);
    return *this;
  }
  constexpr rewrite_def& to(replacement_function build) {
    sides_.build = build;
    return *this;
  }
  // As a `use` statement at the start of both sides, such as "onnx@13..".
  constexpr rewrite_def& use(const chars& path) {
    sides_.uses =
        clauses().keep(to_text(clauses().view(sides_.uses), "use ", std::string_view(path.at, path.size), ';'));
    return *this;
  }
  // A value that `to` can use by this name, as an attribute or for a constant.
  constexpr rewrite_def& compute(const chars& name, attribute_function function) {
    if (sides_.computed_count == detail::rewriting::max_computed) return past_limit(".compute", sides_.computed_count);
    sides_.computed_names[sides_.computed_count] = clauses().keep(name);
    sides_.computed[sides_.computed_count++] = function;
    return *this;
  }
  // Types and attributes for the search to try, as in "x: f32[2, 3], by = 1".
  constexpr rewrite_def& example(const chars& instance) {
    if (sides_.example_count == detail::rewriting::max_examples) return past_limit(".example", sides_.example_count);
    sides_.examples[sides_.example_count++] = clauses().keep(instance);
    return *this;
  }
  // The rewrite is wrong for some types, and applies only where both sides provably have the same.
  constexpr rewrite_def& where_it_holds() {
    sides_.is_conditional = true;
    return *this;
  }
  // It also applies where other nodes use an inner result of `from`, whose node then stays.
  constexpr rewrite_def& allow_other_uses() {
    sides_.allows_other_uses = true;
    return *this;
  }
  // Inference may know less of the right side's results than of the left side's, whose types they keep.
  constexpr rewrite_def& allow_vaguer_types() {
    sides_.allows_vaguer_types = true;
    return *this;
  }
  // The outermost call has no effect where the rewrite matches, although its op is not pure.
  constexpr rewrite_def& assume_pure() {
    sides_.assumes_purity = true;
    return *this;
  }

  // A helper may take a rewrite_def or an op_def.
  template <class Helper, class... Args>
  constexpr rewrite_def& with(const Helper& helper, const Args&... args) {
    using made = decltype(helper(*this, args...));
    if constexpr (std::is_void_v<made>)
      helper(*this, args...);
    else
      static_cast<std::remove_cvref_t<made>&>(*this) = helper(*this, args...);
    return *this;
  }

  // These are the clauses of an op, repeated so that a chain stays a rewrite. An output is a pattern for a result of
  // `from`.
  constexpr rewrite_def& doc(const chars& sentence) { return after(op_def::doc(sentence)); }
  constexpr rewrite_def& where(const chars& condition) { return after(op_def::where(condition)); }
  constexpr rewrite_def& type_var(const chars& name) { return after(op_def::type_var(name)); }
  constexpr rewrite_def& type_var(const chars& name, const pattern_arg& range) {
    return after(op_def::type_var(name, range));
  }
  constexpr rewrite_def& promote(const chars& name, array_view<std::string_view> sources,
                                 promotion_function rule = &opsig::promote) {
    return after(op_def::promote(name, sources, rule));
  }
  constexpr rewrite_def& combinations(array_view<std::string_view> variables, detail::type_rows rows) {
    return after(op_def::combinations(variables, rows));
  }
  template <class... Options>
  constexpr rewrite_def& input(const chars& name, const pattern_arg& pattern, const Options&... options) {
    return after(op_def::input(name, pattern, options...));
  }
  template <class... Options>
  constexpr rewrite_def& optional_input(const chars& name, const pattern_arg& pattern, const Options&... options) {
    return after(op_def::optional_input(name, pattern, options...));
  }
  template <class... Options>
  constexpr rewrite_def& variadic_input(const chars& name, const pattern_arg& pattern, const Options&... options) {
    return after(op_def::variadic_input(name, pattern, options...));
  }
  constexpr rewrite_def& output(const chars& name, const pattern_arg& pattern) {
    return after(op_def::output(name, pattern));
  }
  template <class... Options>
  constexpr rewrite_def& attr(const chars& name, const attribute& default_value, const Options&... options) {
    return after(op_def::attr(name, default_value, options...));
  }
  template <class T, class... Options>
  constexpr rewrite_def& attr(const chars& name, const attribute& default_value, const Options&... options) {
    return after(op_def::attr<T>(name, default_value, options...));
  }
  template <int = 0, detail::has_adapted_values T, class... Options>
  constexpr rewrite_def& attr(const chars& name, const T& default_value, const Options&... options) {
    return after(op_def::attr(name, default_value, options...));
  }
  template <class T, class... Options>
  constexpr rewrite_def& required_attr(const chars& name, const Options&... options) {
    return after(op_def::required_attr<T>(name, options...));
  }
  template <class T, class... Options>
  constexpr rewrite_def& optional_attr(const chars& name, const Options&... options) {
    return after(op_def::optional_attr<T>(name, options...));
  }
  template <class Function>
  constexpr rewrite_def& verify(const Function& condition) {
    return after(op_def::verify(condition));
  }
  template <auto Function>
  constexpr rewrite_def& verify() {
    return after(op_def::verify<Function>());
  }

 private:
  friend struct detail::rewriting::rewrite_access;

  constexpr detail::clause_list& clauses() { return detail::def_access::clauses(*this); }
  constexpr rewrite_def& after(const op_def& /*clause*/) { return *this; }
  constexpr rewrite_def& past_limit(std::string_view clause, size_t most) {
    clauses().note_misuse(to_text("a rewrite has at most ", most, ' ', clause, " clauses"));
    return *this;
  }

  detail::rewriting::rewrite_clauses sides_;
};

namespace detail::rewriting {

struct rewrite_access {
  static constexpr const rewrite_clauses& sides(const rewrite_def& def OPSIG_DETAIL_VIEWED) { return def.sides_; }
};

// A rewrite is any type with such a `def`.
template <class T>
concept rewrite_type = std::is_same_v<decltype(T::def), const rewrite_def>;

}  // namespace detail::rewriting
}  // namespace opsig::inline v2
