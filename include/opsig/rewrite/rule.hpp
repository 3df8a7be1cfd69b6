// A compiled rewrite: a signature that the matched values are a call of, and its sides as trees of terms.
#pragma once

#include <opsig/registry/registry_view.hpp>
#include <opsig/rewrite/functions.hpp>
#include <opsig/rewrite/versions.hpp>

namespace opsig::detail::rewriting {

using term_id = uint16_t;
inline constexpr term_id no_term = 0;
inline constexpr size_t max_terms = 1024;
inline constexpr size_t max_inputs = 64;  // so that a word has a bit for each

enum class term_kind : uint8_t {
  // Values.
  input,         // `index` is the input
  absent,        // none
  call,          // `index` is the op; its parts are the operands
  any_call,      // _
  result,        // result `index` of the statement `first`, which other terms may share
  constant,      // `first` is the value and `attrs` the element type, if it has one
  known_input,   // the input `index`, each of whose elements is `first`
  alternatives,  // its parts
  choice,        // an expression and two values
  group,         // its parts
  // Attribute values.
  literal,     // `value` is the encoding
  variable,    // `index` is the attribute of the rewrite
  computed,    // `index` is the function
  expression,  // `index` is the result of the rewrite's signature that gives it
  any_attr,    // _
  rest,        // ...name; on the right, `first` is the left side's call that has them
};

struct char_range {
  uint16_t offset = 0;
  uint16_t size = 0;
};

// The numbers that a call names. On the right, a range stands for the version that the graph is at.
struct version_range {
  int least = newest_version;
  int most = newest_version;
};

struct term {
  term_kind kind = term_kind::absent;
  uint8_t result_count = 0;  // that a statement names
  uint32_t index = 0;
  term_id first = no_term;  // of its parts
  term_id next = no_term;   // among its siblings
  term_id attrs = no_term;  // the first of a call's
  term_id types = no_term;  // the first that a statement declares for a call's results; `absent` where it declares none
  char_range name{};        // of an attribute or a statement
  char_range value{};       // of a literal; the name of a call's op
  version_range versions{};
  uint32_t family = 0;  // of a call: the id of the newest version of its op
};

// Siblings, from the first on.
class term_list {
 public:
  struct iterator {
    const term* terms;
    term_id at;

    constexpr term_id operator*() const { return at; }
    constexpr void operator++() { at = terms[at].next; }
    constexpr bool operator!=(const iterator& other) const { return at != other.at; }
  };

  constexpr term_list(const term* terms, term_id first) : first_{terms, first} {}
  [[nodiscard]] constexpr iterator begin() const { return first_; }
  [[nodiscard]] constexpr iterator end() const { return {first_.terms, no_term}; }
  [[nodiscard]] constexpr size_t size() const {
    size_t count = 0;
    for (iterator at = first_; at != end(); ++at) ++count;
    return count;
  }

 private:
  iterator first_;
};

// What a rule holds by value.
struct rule_outline {
  // A call, all of whose results the side has; or a group of what it returns. `to` is no_term beside `build`.
  term_id from = no_term;
  term_id to = no_term;
  term_id left_end = no_term;  // the terms of `from` are those before this one
  term_id term_count = 0;
  size_t input_count = 0;   // the further inputs of the signature are for the results of `from`
  uint64_t needs_rank = 0;  // a bit for each input whose pattern an unknown rank cannot be said to fit
  replacement_function build = nullptr;
  attribute_function computed[max_computed]{};
  size_t computed_count = 0;
  char_range examples[max_examples]{};
  size_t example_count = 0;
  char_range uses{};  // the paths, each followed by a dot and a space
  bool is_of_one_op = false;
  bool is_conditional = false;
  bool allows_other_uses = false;
  bool allows_vaguer_types = false;
  bool assumes_purity = false;
  bool has_verifier = false;
};

struct rule_view {
  signature sig;
  const rule_outline* outline = nullptr;
  const term* terms = nullptr;
  const char* chars = nullptr;

  constexpr const term& operator[](term_id id) const { return terms[id]; }
  [[nodiscard]] constexpr std::string_view name() const { return sig.name(); }
  [[nodiscard]] constexpr std::string_view view(char_range range) const { return {chars + range.offset, range.size}; }
  [[nodiscard]] constexpr term_list parts(term_id id) const { return {terms, terms[id].first}; }
  [[nodiscard]] constexpr term_list attrs(term_id id) const { return {terms, terms[id].attrs}; }
  [[nodiscard]] constexpr attr_view literal(term_id id) const {
    return decoded(chars + terms[id].value.offset, terms[id].value.size);
  }
  // The term of a call for that attribute, or no_term.
  [[nodiscard]] constexpr term_id attr_named(term_id call, std::string_view wanted) const {
    for (const term_id attr : attrs(call))
      if (terms[attr].kind != term_kind::rest && view(terms[attr].name) == wanted) return attr;
    return no_term;
  }
  [[nodiscard]] constexpr term_id rest_of(term_id call) const {
    for (const term_id attr : attrs(call))
      if (terms[attr].kind == term_kind::rest) return attr;
    return no_term;
  }
  // Past the names that statements give it.
  [[nodiscard]] constexpr term_id target(term_id id) const {
    while (terms[id].kind == term_kind::result) id = terms[id].first;
    return id;
  }
  // Where matching starts: a call, any_call, or alternatives of calls.
  [[nodiscard]] constexpr term_id anchor() const {
    return target(terms[outline->from].kind == term_kind::group ? terms[outline->from].first : outline->from);
  }
  template <class Visit>
  constexpr void each_call_of(term_id id, const Visit& visit) const {
    if (terms[target(id)].kind != term_kind::alternatives) return visit(target(id));
    for (const term_id part : parts(target(id))) each_call_of(part, visit);
  }
  // Whether a call of `from` asks nothing of the calls that give its operands.
  [[nodiscard]] constexpr bool takes_any_operands(term_id call) const {
    for (const term_id operand : parts(call)) {
      const term_kind kind = terms[operand].kind;
      if (kind == term_kind::group ? !takes_any_operands(operand) : kind != term_kind::input) return false;
    }
    return true;
  }
  [[nodiscard]] constexpr bool has_functions() const {
    return outline->has_verifier || outline->build != nullptr || outline->computed_count != 0;
  }
  // Whether nothing but its sides and its types decides where it applies.
  [[nodiscard]] constexpr bool is_unconditional() const {
    for (const attr_field field : sig.attrs())
      if (!field.constraints().empty()) return false;
    for (const input_field field : sig.inputs())
      if (!field.needs().empty()) return false;
    return sig.conditions().empty() && !outline->is_conditional && !has_functions();
  }
};

inline constexpr uint32_t no_family = UINT32_MAX;

// What all versions of an op share.
constexpr uint32_t family_of(const registry_view& ops, std::string_view name) {
  if (const lookup newest = ops.find(name)) return static_cast<uint32_t>(newest->id());
  const op_range removed = ops.versions(name);
  return removed.empty() ? no_family : static_cast<uint32_t>(removed[0].id());
}

}  // namespace opsig::detail::rewriting
