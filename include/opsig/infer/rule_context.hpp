// What a function given to `.infer` or `.verify` sees of a call, and the helpers that it works with.
#pragma once

#include <opsig/infer/bind.hpp>
#include <opsig/infer/quick.hpp>
#include <opsig/infer/result_layout.hpp>
#include <opsig/infer/window.hpp>

namespace opsig::inline v2 {

namespace detail {
struct rule_access;
}

// What a verifier or an inference rule sees of a call. The first failure is kept, and every member stays safe to call
// after it, so a rule need not test each step.
class rule_context {
 public:
  // The library's own.
  constexpr rule_context(detail::call_state& state, const void* closure) : s_(state), closure_(closure) {}

  // The op that is called.
  [[nodiscard]] constexpr const signature& op() const { return s_.op; }
  // False once the call has been rejected.
  [[nodiscard]] constexpr bool ok() const { return s_.ok(); }

  // Rejects the call with the canonical text of `parts`, or with a diagnostic of the rule's own making.
  template <class... Parts>
  OPSIG_DETAIL_COLD constexpr void fail(const Parts&... parts) {
    text note;
    ((note << parts), ...);
    s_.fail(errc::rejected, note);
  }
  constexpr void fail(const diagnostic& error) { s_.fail(error); }

  // The types of all operands, or of those of one input. Asking for a field that the op lacks rejects the call with
  // errc::bad_rule.
  [[nodiscard]] constexpr type_range inputs() const { return s_.args.inputs; }
  constexpr type_range inputs(std::string_view name) {
    const size_t index = index_of(field_kind::input, s_.inputs, name);
    return index == s_.inputs.size ? type_range() : inputs().slice(s_.input_starts[index], s_.input_starts[index + 1]);
  }
  // The type of an operand, by position or name; type::none() for one that is left out.
  template <detail::builtin_integer Index>
  constexpr const type& input(Index position) {
    return s_.args.inputs[static_cast<size_t>(position)];
  }
  constexpr const type& input(std::string_view name) {
    const size_t index = index_of(field_kind::input, s_.inputs, name);
    const bool present = index != s_.inputs.size && detail::items_of(s_.input_starts, index) != 0;
    return present ? s_.args.inputs[s_.input_starts[index]] : detail::none_type;
  }

  // The value that the call gives, else the default, else unset. To read it as another kind is errc::bad_rule.
  constexpr attr_view attr(std::string_view name) {
    const size_t index = index_of(field_kind::attribute, s_.attrs, name);
    return index == s_.attrs.size ? attr_view() : detail::watched(s_.attr(index), index, s_.misread);
  }
  // The same, but unset where the op has no such attribute: for a rule that several ops or versions share.
  [[nodiscard]] constexpr attr_view find_attr(std::string_view name) const {
    const size_t index = s_.attrs.index_of(name);
    return index == s_.attrs.size ? attr_view() : detail::watched(s_.attr(index), index, s_.misread);
  }
  // Whether the call itself gives the attribute, even if it gives the default.
  constexpr bool is_set(std::string_view name) {
    const size_t index = index_of(field_kind::attribute, s_.attrs, name);
    return index != s_.attrs.size && s_.is_set(index);
  }

  // These give the regions of a field, or its only one.
  constexpr array_view<region_type> regions(std::string_view name) {
    const detail::field_table table = s_.record.fields(field_kind::region);
    const size_t index = index_of(field_kind::region, table, name);
    if (index == table.size || s_.args.regions.empty()) return {};
    return {s_.args.regions.data() + s_.region_starts[index], detail::items_of(s_.region_starts, index)};
  }
  constexpr region_type region(std::string_view name) {
    const array_view<region_type> all = regions(name);
    return all.empty() ? region_type() : all[0];
  }

  // The object of the call's call_context, if that is a T; otherwise null.
  template <class T>
  [[nodiscard]] constexpr const T* context() const {
    return s_.args.context.object<T>();
  }
  // Of the operand at a position; `maybe` without a context.
  [[nodiscard]] constexpr truth has_property(size_t position, std::string_view property) const {
    if (position >= inputs().size() || inputs()[position].is_none()) return truth::maybe;
    return s_.args.context.has_property(position, property);
  }
  // The argument types of each block that the call branches to.
  [[nodiscard]] constexpr array_view<type_range> successors() const { return s_.args.successors; }

  // These give what the patterns bound; unknown where no operand said. A run comes as the shape of a tensor type.
  constexpr dtype bound_element(std::string_view type_var) {
    const size_t index = index_of(field_kind::type_var, s_.type_vars, type_var);
    return index == s_.type_vars.size ? dtype() : detail::element_of_variable(s_, index);
  }
  constexpr type bound_type(std::string_view type_var) {
    const size_t index = index_of(field_kind::type_var, s_.type_vars, type_var);
    return s_.type_of(index == s_.type_vars.size ? 0 : s_.type_binding(index));
  }
  constexpr dim bound_dim(std::string_view name) {
    const size_t index = index_of_variable(name);
    return index == no_variable ? dim() : detail::number_of_variable(s_, index);
  }
  constexpr type bound_run(std::string_view name) {
    const size_t index = index_of_variable(name);
    if (index == no_variable || s_.variables[index].state != detail::bound::list) return type::unranked({});
    return type::tensor({}, detail::shape_access::make(s_.list_of(s_.variables[index])));
  }

  // Whether the call is checked under facts.
  [[nodiscard]] constexpr bool has_facts() const { return s_.known() != nullptr; }
  // Whether a relation holds under the facts. Without facts this is opsig::compare.
  [[nodiscard]] constexpr truth decide(const dim& left, relation how, const dim& right) const {
    return detail::decide(s_.known(), left, how, right);
  }
  // The shortest form of a size under the facts. Without facts it is the size as it is.
  [[nodiscard]] constexpr dim simplify(const dim& size) const {
    return has_facts() ? s_.known()->simplify(size) : size;
  }
  // A new symbol for a size that only the data decides, or `?` without facts. A bound of `?` says nothing.
  constexpr dim fresh_size(const dim& least = 0, const dim& most = {}) {
    return has_facts() ? s_.known()->fresh_size(least, most) : dim();
  }

  // The region that an `.enter` rule is asked about.
  constexpr region_entry& entry() {
    if (s_.entry() == nullptr) detail::misuse("only a rule given to .enter has an entry()");
    return *s_.entry();
  }

  // The number of results, which have positions from 0. Setting one that the call leaves out does nothing.
  [[nodiscard]] constexpr size_t result_count() const { return s_.results.size(); }
  // What is known of a result so far.
  [[nodiscard]] constexpr const type& result(size_t position) const {
    return position < result_count() ? s_.results[position] : detail::none_type;
  }
  // Where the results of an output start.
  constexpr size_t result_position(std::string_view output) {
    const size_t index = index_of(field_kind::output, s_.outputs, output);
    if (index == s_.outputs.size) return limits::results;
    const bool absent = s_.outputs[index].arity() == arity::optional && detail::items_of(s_.output_starts, index) == 0;
    return absent ? limits::results : s_.output_starts[index];
  }
  // Whether the number of results of a variadic output is settled, by the call or by set_result_count.
  constexpr bool has_result_count(std::string_view output) {
    return !s_.uncounted.contains(index_of(field_kind::output, s_.outputs, output));
  }
  // Gives a variadic output its number of results, or checks the number that the call asked for.
  constexpr void set_result_count(std::string_view output, size_t count) {
    const size_t index = index_of(field_kind::output, s_.outputs, output);
    if (!ok()) return;
    if (s_.uncounted.contains(index)) return add_results(index, count);
    const size_t present = detail::items_of(s_.output_starts, index);
    if (count != present) fail_result_count(index, text() << detail::counted{count, "result"}, present);
  }

  // These refine what is known of a result; to contradict it rejects the call.
  constexpr void set_result(size_t position, const type& more) {
    if (result(position).is_none() || !ok()) return;
    type& known = s_.results[position];
    if (s_.takes_shortcuts &&
        detail::plainly_refines(detail::type_access::view(more), detail::type_access::view(known))) {
      known = more;
    } else if (!more.is_valid() || !detail::unify(known, more, s_.assumed)) {
      contradict(position, more);
    }
  }
  constexpr void set_shape(size_t position, const shape& dims) {
    const type& known = result(position);
    if (!known.is_tensor() || known.has_rank()) return set_result(position, type::tensor(known.element(), dims));
    detail::type_access::set_tensor(s_.results[position], true, known.element(), detail::shape_access::span(dims));
  }
  constexpr void set_element(size_t position, const dtype& element) { set_result(position, type::unranked(element)); }

  // Rejects the call if the relation is provably false, and otherwise assumes it. `what` names the left side.
  constexpr bool require(const dim& left, relation how, const dim& right, std::string_view what) {
    return (left.is_valid() && right.is_valid() && s_.assumed.assume(left, how, right)) ||
           fail_relation(left, how, right, what);
  }
  // For two dims, shapes or types that must agree: the better known of each part.
  constexpr dim same(const dim& a, const dim& b, std::string_view what) {
    dim merged = a;
    if (!a.is_valid() || !b.is_valid() || !detail::unify(merged, b, s_.assumed))
      fail_relation(a, relation::equal, b, what);
    return merged;
  }
  constexpr shape same(const shape& a, const shape& b, std::string_view what) {
    shape merged = a;
    if (!detail::unify(merged, b, s_.assumed))
      s_.fail(a.size() == b.size() ? errc::dimension_mismatch : errc::rank_mismatch, text(what) << " to be " << b,
              text() << a);
    return merged;
  }
  constexpr type same(const type& a, const type& b, std::string_view what) {
    type merged = a;
    if (!detail::unify(merged, b, s_.assumed)) s_.fail(errc::type_mismatch, text(what) << " to be " << b, text() << a);
    return merged;
  }

  // NumPy's broadcasting.
  constexpr shape broadcast(const shape& a, const shape& b) {
    shape out = a.size() >= b.size() ? a : b;
    const shape& shorter = a.size() >= b.size() ? b : a;
    for (size_t i = 0; i < shorter.size(); ++i) {
      const size_t at = out.size() - shorter.size() + i;
      dim merged = out[at];
      if (!detail::broadcast(merged, shorter[i], s_.assumed, s_.known()))
        s_.fail(errc::dimension_mismatch, text() << a << " does not broadcast with " << b);
      out.set(at, merged);
    }
    return out;
  }

  // An axis in [0, rank), counting a negative one from the end. Out of range it rejects the call and gives 0.
  constexpr size_t axis(int64_t position, size_t rank, std::string_view what = "axis") {
    const auto limit = static_cast<int64_t>(rank);
    if (position >= -limit && position < limit) return static_cast<size_t>(position < 0 ? position + limit : position);
    s_.fail(errc::bad_axis, text(what) << " is " << position << ", which is no axis of rank " << rank);
    return 0;
  }

  // window::count, after checking the window itself.
  constexpr dim slide(const dim& extent, const window& over) {
    const bool sound = require(over.size, relation::greater_equal, 1, "the window's size") &&
                       require(over.stride, relation::greater_equal, 1, "the stride") &&
                       require(over.dilation, relation::greater_equal, 1, "the dilation");
    return sound ? over.count(extent) : dim();
  }

 private:
  friend struct detail::rule_access;
  static constexpr size_t no_variable = SIZE_MAX;

  OPSIG_DETAIL_COLD constexpr void fail_lookup(field_kind kind, std::string_view name) {
    s_.fail(errc::bad_rule, text("a rule asks in vain: ") << detail::missing_field(s_.record, kind, name).view());
  }
  constexpr size_t index_of(field_kind kind, const detail::field_table& table, std::string_view name) {
    const size_t index = table.index_of(name);
    if (index == table.size) [[unlikely]]
      fail_lookup(kind, name);
    return index;
  }
  constexpr size_t index_of_variable(std::string_view name) {
    for (size_t i = 0; i < s_.record.variable_count(); ++i)
      if (s_.record.variable_name(i) == name) return i;
    s_.fail(errc::bad_rule, text("a rule asks in vain: no pattern has the variable ") << detail::named(name));
    return no_variable;
  }
  OPSIG_DETAIL_COLD constexpr void fail_result_count(size_t output, std::string_view expected, size_t found) {
    fail(diagnostic(errc::result_count)
             .in_field(field_kind::output, s_.outputs[output].name())
             .mismatch(expected, text() << found));
  }
  // For a variadic output that waits for its count.
  constexpr void add_results(size_t output, size_t count) {
    const size_t least = detail::least_count(s_.outputs[output]);
    if (count < least) return fail_result_count(output, text("at least ") << detail::counted{least, "result"}, count);
    if (count > limits::results - result_count())
      return fail(diagnostic(errc::limit, text("a call has at most ") << limits::results << " results"));
    s_.uncounted.remove(s_.uncounted.find(output));
    s_.results.open(s_.output_starts[output], count);
    for (size_t i = output + 1; i <= s_.outputs.size; ++i) s_.output_starts[i] += static_cast<std::uint32_t>(count);
    if (detail::assume_count(s_, output, count)) detail::build_output(s_, output);
    s_.unfocus();
  }
  OPSIG_DETAIL_COLD constexpr bool fail_relation(const dim& left, relation how, const dim& right,
                                                 std::string_view what) {
    if (!left.is_valid() || !right.is_valid()) return s_.fail_arithmetic(left.is_valid() ? right : left, what);
    return s_.fail(how == relation::equal ? errc::dimension_mismatch : errc::condition_failed,
                   text(what) << ' ' << detail::spelling(how) << ' ' << right, text() << left);
  }
  // An invalid type is kept, for the engine's last check to explain.
  OPSIG_DETAIL_COLD constexpr void contradict(size_t position, const type& more) {
    if (!more.is_valid()) {
      s_.results[position] = more;
      return;
    }
    size_t index = 0;
    while (s_.output_starts[index + 1] <= position) ++index;
    fail(diagnostic(errc::type_mismatch, "a rule may only refine a result")
             .in_field(field_kind::output, s_.outputs[index].name())
             .mismatch(text() << result(position), text() << more));
  }

  detail::call_state& s_;
  const void* closure_;
};

namespace detail {

// For rules made at run time, and for engines that stand in for this one.
struct rule_access {
  static constexpr const void* closure(const rule_context& context) { return context.closure_; }
  static constexpr call_state& state(rule_context& context) { return context.s_; }
};

}  // namespace detail
}  // namespace opsig::inline v2
