// What the matchers of types and of shapes share: the operand in hand, and how to bind and complain.
#pragma once

#include <opsig/infer/call_state.hpp>

namespace opsig::detail {

enum class pass : uint8_t {
  bind,   // the first: bare variables take their values, and numbers are compared
  check,  // the second: expressions are compared
  trial,  // only asks whether the type could fit: nothing is bound or reported
};

inline constexpr size_t no_entry = SIZE_MAX;

struct matching {
  call_state& s;
  node root;  // the field's pattern
  type_view operand;
  pass mode;
  bool depends_on_symbols = false;  // a trial found that the type fits under some bindings only

  [[nodiscard]] constexpr bool binds() const { return mode == pass::bind; }

  // NOLINTNEXTLINE(modernize-use-nodiscard)
  OPSIG_DETAIL_COLD constexpr bool fail(errc code, std::string_view note = "") const {
    return mode != pass::trial && s.fail(code, text() << s.pattern_of(root), text() << operand, note);
  }
  // "K is 3 from 'a'".
  [[nodiscard]] OPSIG_DETAIL_COLD constexpr text origin_of(std::string_view name, std::string_view value,
                                                           const binding& variable) const {
    text out = text(name) << " is " << value;
    if (variable.source != no_source) out << " from " << named(s.inputs[variable.source].name());
    return out;
  }

  // The entry of a list variable that belongs to this operand. `blank` fills the list when it is first met.
  [[nodiscard]] constexpr size_t entry_of(binding& list, word blank) const {
    if (list.state != bound::list) s.start_entries(list, blank);
    if (list.count == s.member_count) return static_cast<size_t>(list.value) + s.member;
    s.fail(s.kind == field_kind::input ? errc::operand_count : errc::result_count,
           text() << counted{list.count, "item"} << ", as in the earlier field that shares its 'each'",
           text() << s.member_count);
    return no_entry;
  }
};

// Equal words are equal dims, unless they refer to different pools.
constexpr bool are_the_same_word(word a, word b) { return a == b && tag_of(a) != word_tag::pooled; }

OPSIG_DETAIL_NOINLINE constexpr bool merge_different_dims(call_state& s, word& kept, const dim& other) {
  const dim before = s.dim_of(kept);
  dim merged = before;
  if (!unify(merged, other, s.assumed)) return false;
  if (merged != before) kept = dim_access::store(merged, s.dims.pool);
  return true;
}

// Merges one of an operand's dims into a bound one; false if they must differ.
constexpr bool merge_dim(call_state& s, word& kept, dim_span dims, size_t at) {
  return are_the_same_word(kept, dims.words[at]) || merge_different_dims(s, kept, dims[at]);
}

// Binds a variable to one of an operand's dims; false if it has another value.
constexpr bool bind_dim(call_state& s, binding& variable, dim_span dims, size_t at) {
  if (variable.state != bound::no) return variable.state == bound::dim && merge_dim(s, variable.value, dims, at);
  variable = {s.dims.adopt(dims.words[at], dims.base), 0, bound::dim, s.source()};
  return true;
}

}  // namespace opsig::detail
