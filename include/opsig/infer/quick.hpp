// Shortcuts for the commonest case: ranked tensors of built-in types whose dimensions are numbers or short symbols.
// Each gives up at anything else, mistakes included, having done only what the general code would do first.
//
// A `cursor` moves past the node that a function takes.
#pragma once

#include <opsig/infer/call_state.hpp>

namespace opsig::detail {

// Every other word of a dim is negative: a symbol, an expression, `?`, or a number that no size can be.
constexpr bool is_size_word(word w) { return w >= 0; }

inline constexpr int64_t not_folded = INT64_MIN;

// The value of an expression over constants and the node after it, or not_folded. The pair fits two registers.
struct folded {
  int64_t value;
  node next;
};

constexpr int64_t fold_sum(const call_state& s, const binding& list) {
  if (list.state != bound::list) return not_folded;
  const dim_span items = s.list_of(list);
  int64_t sum = 0;
  for (size_t i = 0; i != items.size; ++i)
    if (!is_size_word(items.words[i]) || !checked_add(sum, items.words[i], sum)) return not_folded;
  return sum;
}

OPSIG_DETAIL_NOINLINE constexpr int64_t fold_name(const call_state& s, node use) {
  int64_t value = not_folded;
  if (use.op() == code::int_attr) read_integer(s.attr(use.index()), value);
  if (use.op() == code::sum_var) value = fold_sum(s, s.variables[use.index()]);
  return value;
}

constexpr folded fold_operation(const call_state& s, node operation);

OPSIG_DETAIL_INLINE constexpr folded fold_constant(const call_state& s, node item) {
  if (item.op() == code::small_int) return {item.small_number(), item.past_short_head()};
  if (item.op() == code::dim_var) {
    const binding& variable = s.variables[item.index()];
    const bool is_number = variable.state == bound::dim && is_size_word(variable.value);
    return {is_number ? variable.value : not_folded, item.past_short_head()};
  }
  if (item.is(code_class::named_value)) return {fold_name(s, item), item.past_short_head()};
  return fold_operation(s, item);
}

constexpr int64_t fold_other(const code_form& form, int64_t left, int64_t right) {
  if (form.group == code_class::comparison) return holds(left, form.compares, right) ? 1 : 0;
  if (form.op == code::bit_and) return left & right;
  const bool verdict = form.op == code::both ? left != 0 && right != 0 : left != 0 || right != 0;
  return verdict ? 1 : 0;
}

// Any other computation is left to the evaluator, so a new one needs no line here.
constexpr bool can_fold(const code_form& form) {
  return form.parts == 2 && (form.group != code_class::computation || form.op == code::bit_and);
}

constexpr folded fold_operation(const call_state& s, node operation) {
  const code_form& form = operation.form();
  if (!can_fold(form)) return {not_folded, operation};
  const folded left = fold_constant(s, operation.past_opcode());
  if (left.value == not_folded) return left;
  const folded right = fold_constant(s, left.next);
  if (right.value == not_folded) return right;
  if (form.group != code_class::arithmetic) return {fold_other(form, left.value, right.value), right.next};
  int64_t value = 0;
  return {fold(form.computes, left.value, right.value, value) ? value : not_folded, right.next};
}

// For the general code, which asks about one expression.
constexpr int64_t quick_value(const call_state& s, node expression) {
  return s.takes_shortcuts ? fold_constant(s, expression).value : not_folded;
}

constexpr bool has_member(node set, size_t dtype_id) { return (set.mask() >> dtype_id & 1) != 0; }

OPSIG_DETAIL_INLINE constexpr bool quick_element(call_state& s, node& cursor, size_t id) {
  const node element = cursor;
  if (element.op() != code::element_var) [[unlikely]] {
    cursor = element.first();
    return element.is(code_class::set) && has_member(element, id);
  }
  const size_t index = element.index();
  binding& variable = s.bindings[index];
  cursor = element.past_short_head();
  if (variable.value == static_cast<word>(id)) return true;
  if (variable.value != 0 || !has_member(s.type_vars[index].pattern(), id)) return false;
  variable = {static_cast<word>(id), 0, bound::type, static_cast<uint8_t>(s.field)};
  return true;
}

OPSIG_DETAIL_INLINE constexpr bool quick_run(call_state& s, binding& run, bool broadcasts, const word* sizes,
                                             size_t length) {
  if (run.state == bound::no) {
    run = {static_cast<word>(s.dims.words.size()), static_cast<uint32_t>(length), bound::list,
           static_cast<uint8_t>(s.field)};
    word* to = s.dims.words.extend(length);
    for (size_t i = 0; i != length; ++i) to[i] = keep_scalar(sizes[i]);
    return true;
  }
  if (run.state != bound::list || length > run.count || (length < run.count && !broadcasts)) return false;
  const word* kept = s.dims.words.data() + run.value + (run.count - length);
  for (size_t i = 0; i != length; ++i)
    if (kept[i] != sizes[i] && (!broadcasts || sizes[i] != 1)) return false;
  return true;
}

// The size at an anchor's axis, for a variable with or without `each`.
constexpr bool quick_anchored_size(call_state& s, node item, word size) {
  const bool each = item.op() == code::each_dim;
  binding& variable = s.variables[item.index()];
  if (variable.state == bound::no) {
    if (each)
      s.start_entries(variable, unknown_word);
    else
      variable = {unknown_word, 0, bound::dim, static_cast<uint8_t>(s.field)};
  }
  if (each ? variable.count != s.member_count : variable.state != bound::dim) return false;
  word& kept = each ? s.dims.words[static_cast<size_t>(variable.value) + s.member] : variable.value;
  if (kept != unknown_word && kept != size) return false;
  kept = size;
  return true;
}

// For a shape of three items, if they are [*A, K@axis, *B].
constexpr bool quick_around_axis(call_state& s, node before, const word* sizes, size_t rank) {
  if (before.op() != code::run_var) return false;
  const node anchor = before.past_short_head();
  if (anchor.op() != code::anchor) return false;
  const node middle = anchor.past_short_head();
  if (middle.op() != code::each_dim && middle.op() != code::dim_var) return false;
  const node after = middle.past_short_head();
  int64_t axis = 0;
  if (after.op() != code::run_var || !read_integer(s.attr(anchor.index()), axis)) return false;
  const auto at = static_cast<size_t>(axis < 0 ? axis + static_cast<int64_t>(rank) : axis);
  return at < rank && quick_run(s, s.variables[before.index()], false, sizes, at) &&
         quick_anchored_size(s, middle, sizes[at]) &&
         quick_run(s, s.variables[after.index()], false, sizes + at + 1, rank - at - 1);
}

// An operation waits for the second pass, and a small number that is the size needs nothing more.
constexpr bool needs_no_binding(node item, word size) {
  return item.form().kind == pattern_kind::operation || (item.op() == code::small_int && item.small_number() == size);
}

// `count` items, of which at most one is a run. That takes `run_length` sizes.
OPSIG_DETAIL_INLINE constexpr bool quick_items(call_state& s, node item, size_t count, const word* size,
                                               size_t run_length) {
  for (size_t i = 0; i != count; ++i) {
    const code op = item.op();
    if (op == code::dim_var) {
      binding& variable = s.variables[item.index()];
      if (variable.state == bound::no) variable = {*size, 0, bound::dim, static_cast<uint8_t>(s.field)};
      if (variable.state != bound::dim || variable.value != *size) return false;
      item = item.past_short_head();
      ++size;
    } else if (op == code::run_var || op == code::broadcast || op == code::any_run) {
      binding& run = op == code::run_var ? s.variables[item.index()] : s.broadcast_run;
      if (op != code::any_run && !quick_run(s, run, op == code::broadcast, size, run_length)) return false;
      item = op == code::run_var ? item.past_short_head() : item.past_opcode();
      size += run_length;
    } else {
      if (!needs_no_binding(item, *size)) return false;
      item = item.next();
      ++size;
    }
  }
  return true;
}

// The first pass over one operand.
constexpr bool quick_match(call_state& s, node tensor, type_view t) {
  const code form = tensor.op();
  const size_t id = t.dtype_id();
  const size_t rank = t.count();
  if (!t.is_plain() || id == 0) return false;
  if (form == code::any_shape) {
    node element = tensor.past_opcode();
    return quick_element(s, element, id);
  }
  if (form != code::fixed_rank && form != code::one_run && form != code::anchored) return false;
  const size_t count = tensor.count();
  const word* const sizes = t.words + 1;
  node cursor = tensor.past_short_head();
  if (!quick_element(s, cursor, id)) return false;
  if (form == code::anchored) return count == 3 && quick_around_axis(s, cursor, sizes, rank);
  if (form == code::fixed_rank ? rank != count : rank + 1 < count) return false;
  return quick_items(s, cursor, count, sizes, rank + 1 - count);
}

// Whether `more` repeats all that `known` says, word for word.
constexpr bool plainly_refines(type_view more, type_view known) {
  if (known.kind() == type_kind::unknown) return true;
  if (known.kind() != type_kind::tensor || more.kind() != type_kind::tensor) return false;
  if (known.dtype_id() == user_dtype_id || (known.dtype_id() != 0 && known.dtype_id() != more.dtype_id())) return false;
  if (!known.has(ranked_flag)) return true;
  if (known.size != 1 + known.count() || known.has(values_flag)) return false;
  if (!more.has(ranked_flag) || more.count() != known.count()) return false;
  for (size_t i = 1; i != known.size; ++i)
    if (known.words[i] != unknown_word && known.words[i] != more.words[i]) return false;
  return true;
}

// A ranked tensor's words, written in place.
class tensor_in_place {
 public:
  constexpr explicit tensor_in_place(type& out) : out_(out), words_(type_access::room(out)) {}

  [[nodiscard]] constexpr bool has_room(size_t count) const { return size_ + count <= inline_type_words; }
  constexpr void push_back(word size) {
    words_[size_++] = size;
    all_bits_ |= size;
  }
  constexpr void finish(size_t dtype_id) {
    // The sign is the top bit, so all sizes are numbers exactly if their union is not negative.
    const word flags = is_size_word(all_bits_) ? ranked_tensor : ranked_tensor | dynamic_flag;
    type_access::settle(out_, flags | type_header({}, dtype_id, size_ - 1, 0), size_);
  }

 private:
  type& out_;
  word* words_;
  size_t size_ = 1;  // the header comes first
  word all_bits_ = 0;
};

// The word of one dimension of a result.
OPSIG_DETAIL_INLINE constexpr bool quick_size(const call_state& s, node& cursor, word& size) {
  size = unknown_word;
  if (cursor.op() == code::unknown_dim) {
    cursor = cursor.past_opcode();
    return true;
  }
  if (cursor.op() != code::dim_var) {
    const folded constant = fold_constant(s, cursor);
    size = constant.value;
    cursor = constant.next;
    return is_size_word(size);
  }
  const binding& variable = s.variables[cursor.index()];
  cursor = cursor.past_short_head();
  // A parameter of a custom type may have bound a string, or a negative number.
  if (variable.state != bound::dim) return variable.state != bound::type;
  size = variable.value;
  return is_size_word(size) || size == unknown_word || tag_of(size) == word_tag::symbol;
}

constexpr bool quick_build(const call_state& s, node tensor, type& out) {
  if (!tensor.is(code_class::tensor) || !s.dims.pool.empty()) return false;
  const node element = tensor.element();
  if (element.op() != code::element_var && element.op() != code::one_dtype) return false;
  const word id =
      element.op() == code::one_dtype ? static_cast<word>(element.index()) : s.bindings[element.index()].value;
  if (id <= 0) return false;
  if (!tensor.has_brackets()) {
    type_access::settle(out, type_header(type_kind::tensor, static_cast<size_t>(id), 0, 0), 1);
    return true;
  }
  tensor_in_place result(out);
  node cursor = element.past_short_head();
  for (size_t left = tensor.count(); left != 0; --left) {
    const code op = cursor.op();
    if (op == code::run_var || op == code::broadcast) {
      const binding& run = op == code::run_var ? s.variables[cursor.index()] : s.broadcast_run;
      if (run.state != bound::list || !result.has_room(run.count)) return false;
      const dim_span sizes = s.list_of(run);
      for (size_t i = 0; i != sizes.size; ++i) result.push_back(keep_scalar(sizes.words[i]));
      cursor = op == code::run_var ? cursor.past_short_head() : cursor.past_opcode();
    } else {
      word size = 0;
      if (!result.has_room(1) || !quick_size(s, cursor, size)) return false;
      result.push_back(size);
    }
  }
  result.finish(static_cast<size_t>(id));
  return true;
}

}  // namespace opsig::detail
