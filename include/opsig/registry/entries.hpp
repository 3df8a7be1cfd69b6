// What a registry can list beside ops and lists of ops.
#pragma once

#include <opsig/declare/staged.hpp>
#include <opsig/registry/aliases.hpp>
#include <opsig/registry/attached_rule.hpp>

namespace opsig::inline v2 {

template <class... Entries>
class registry;

// `From` becomes another spelling of the op or namespace `To`.
template <fixed_string From, fixed_string To>
struct alias {};

// The ops of `Source` (any entry) that lie under `Prefix`.
template <class Source, fixed_string Prefix>
struct subset {};

// Of each op of `Source`, only the version that a lookup at `Version` finds.
template <class Source, int Version>
struct at_version {};

// The ops of `Source` under `Prefix`, which can also be spelt with `At` in its place. `At` may hold other ops too.
template <class Source, fixed_string Prefix, fixed_string At>
struct mount {};

// `Op` takes the place of the op with its name and version, wherever that is listed.
template <class Op>
struct replace {};

// Gives an op one more inference rule, which runs after its own.
template <class Op, rule_function Rule>
struct rule_for {};

// The same for a function or lambda that takes rule_args. It has a name of its own because `auto` cannot take what
// rule_for can: an overloaded name, or a function template.
template <class Op, auto Rule>
struct typed_rule_for {};

// Demands that every op under `Prefix` has an inference rule, its own or an attached one.
template <fixed_string Prefix>
struct require_rules {};

namespace detail {

enum class directive_kind : uint8_t { none, rule, revive, require_rules };

// An entry that is neither an op nor an alias, as a value.
struct directive {
  directive_kind kind = directive_kind::none;
  std::string_view prefix = "";
  const staged_op* op = nullptr;
  rule_function run = nullptr;
  const char* identity = nullptr;  // tells two rules apart, as function pointers cannot be compared in every constant
  bool optional = false;           // it came through a filter, so what it names may be gone
};

// An alias or a mount, as a value.
struct listed_alias {
  alias_view names;
  size_t segments;  // in both names; 0 if it is malformed
  bool optional;    // as for a directive
};

constexpr listed_alias list_alias(const alias_view& names) { return {names, segments_if_well_formed(names), false}; }

template <class Entry>
constexpr Entry made_optional(Entry entry) {
  entry.optional = true;
  return entry;
}

template <class Directive>
inline constexpr char identity_of = 0;

template <class Directive>
struct filtered {};
template <fixed_string At, fixed_string Prefix>
struct mount_point {};
// For an op whose removal lies beyond the version of a subset.
template <class Op>
struct revived {};

template <class T>
inline constexpr directive directive_of = directive();  // GCC 16 crashes on `directive_of{}`
template <class Op, rule_function Rule>
inline constexpr directive directive_of<rule_for<Op, Rule>>{directive_kind::rule, "", &staged<Op>, Rule,
                                                            &identity_of<rule_for<Op, Rule>>};
template <class Op, auto Rule>
inline constexpr directive directive_of<typed_rule_for<Op, Rule>>{
    directive_kind::rule, "", &staged<Op>, plain_rule<Rule>(), &identity_of<typed_rule_for<Op, Rule>>};
template <class Op>
inline constexpr directive directive_of<revived<Op>> =
    made_optional(directive{directive_kind::revive, "", &staged<Op>, nullptr, &identity_of<revived<Op>>});
template <fixed_string Prefix>
inline constexpr directive directive_of<require_rules<Prefix>>{directive_kind::require_rules, Prefix.view()};
template <class Inner>
inline constexpr directive directive_of<filtered<Inner>> = made_optional(directive_of<Inner>);

template <class T>
inline constexpr listed_alias alias_of = listed_alias();
template <fixed_string From, fixed_string To>
inline constexpr listed_alias alias_of<alias<From, To>> = list_alias({From.view(), To.view(), false});
template <fixed_string At, fixed_string Prefix>
inline constexpr listed_alias alias_of<mount_point<At, Prefix>> = list_alias({At.view(), Prefix.view(), true});
template <class Inner>
inline constexpr listed_alias alias_of<filtered<Inner>> = made_optional(alias_of<Inner>);

}  // namespace detail
}  // namespace opsig::inline v2
