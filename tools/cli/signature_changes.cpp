// A change is compatible if every call that was valid still is, and means the same.
#include <fmt/format.h>

#include <algorithm>

#include "changes.hpp"
#include "constraints.hpp"
#include "patterns.hpp"

namespace opsig::cli {
namespace {

using schema::field;
using schema::fields;

bool is_required(const field& next) { return next.arity == "required"; }
bool is_variadic(const field& next) { return next.arity == "variadic"; }
std::string or_none(const std::string& text) { return text.empty() ? "none" : text; }

std::string joined(const std::vector<std::string>& names) {
  std::string out;
  for (const std::string& name : names) out += (out.empty() ? "" : ", ") + name;
  return out;
}

// The names in `all` that `others` has too.
std::vector<std::string> shared_names(const fields& all, const fields& others) {
  std::vector<std::string> names;
  for (const field& next : all)
    if (schema::find(others, next.name) != nullptr) names.push_back(next.name);
  return names;
}

class comparison {
 public:
  comparison(const schema::op& before, const schema::op& after)
      : before_(before), after_(after), meaning_(before, after) {}

  std::vector<change> run() && {
    compare_type_vars();
    compare_in_order("input", before_.inputs, after_.inputs, &comparison::compare_input);
    compare_attrs();
    compare_in_order("output", before_.outputs, after_.outputs, &comparison::compare_output);
    compare_in_order("region", before_.regions, after_.regions, nullptr);
    subject_.clear();
    compare_conditions();
    compare_traits();
    if (before_.doc != after_.doc || before_.advice != after_.advice) note(false, "its doc changed");
    if (before_.notes != after_.notes) note(false, "its notes changed");
    return std::move(found_);
  }

 private:
  void focus(std::string_view kind, const field& next) { subject_ = fmt::format("{} '{}': ", kind, next.name); }
  void note(bool is_breaking, const std::string& what) { found_.push_back({is_breaking, "", subject_ + what}); }
  void note_if_changed(bool is_breaking, std::string_view what, const std::string& was, const std::string& is) {
    if (was != is) note(is_breaking, fmt::format("{} changed from {} to {}", what, or_none(was), or_none(is)));
  }
  void compare_doc(const field& was, const field& is) {
    if (was.doc != is.doc) note(false, "its doc changed");
  }

  // A variable that comes or goes shows in the patterns that use it.
  void compare_type_vars() {
    for (const field& is : after_.type_vars) {
      focus("type variable", is);
      const std::string old_name = meaning_.applied_to(is.name);
      const field* was = schema::find(before_.type_vars, old_name);
      if (was == nullptr) {
        const bool fits = old_name == is.name || covers(is.pattern, old_name);
        note(!fits, fits ? "added" : "it takes the place of " + old_name + ", which is not in its range");
        continue;
      }
      note_if_changed(true, "what it ranges over", was->value_kind, is.value_kind);
      if (was->pattern != is.pattern)
        note(!covers(is.pattern, was->pattern), "its range " + describe_difference(was->pattern, is.pattern));
      const std::string sources = joined(is.promoted_from);
      note_if_changed(meaning_.applied_to(sources) != joined(was->promoted_from), "what it promotes",
                      joined(was->promoted_from), sources);
      compare_doc(*was, is);
    }
    for (const field& was : before_.type_vars)
      if (focus("type variable", was); schema::find(after_.type_vars, was.name) == nullptr) note(false, "removed");
  }

  // For the fields that a call gives by position.
  void compare_in_order(std::string_view kind, const fields& before, const fields& after,
                        void (comparison::*compare_more)(const field&, const field&)) {
    subject_.clear();
    note_if_changed(true, fmt::format("the order of the {}s", kind), joined(shared_names(before, after)),
                    joined(shared_names(after, before)));
    for (auto was = before.begin(); was != before.end(); ++was) {
      focus(kind, *was);
      const field* is = schema::find(after, was->name);
      if (is == nullptr) {
        note(true, "removed");
        continue;
      }
      // Behind another optional or variadic field, an operand would go to that one instead.
      const bool relaxed =
          is_required(*was) && is->arity == "optional" && std::all_of(before.begin(), was, is_required);
      note_if_changed(!relaxed, "its kind", was->arity, is->arity);
      if (is_variadic(*was) && is_variadic(*is))
        note_if_changed(is->min_count > was->min_count, "its least count", std::to_string(was->min_count),
                        std::to_string(is->min_count));
      if (compare_more != nullptr) (this->*compare_more)(*was, *is);
      compare_doc(*was, *is);
    }
    for (auto is = after.begin(); is != after.end(); ++is) {
      if (schema::find(before, is->name) != nullptr) continue;
      const auto is_old = [&](const field& next) { return schema::find(before, next.name) != nullptr; };
      const char* harm = is->min_count != 0                     ? ", and calls must give it"
                         : std::any_of(is, after.end(), is_old) ? " in front of others, which moves them"
                         : std::any_of(before.begin(), before.end(), is_variadic) ? " behind a variadic one"
                                                                                  : "";
      focus(kind, *is);
      note(*harm != '\0', fmt::format("added as {}{}", is->arity, harm));
    }
  }

  // `any` covers whatever variable there was, but the outputs show if they relied on it.
  void compare_input(const field& was, const field& is) {
    note_pattern(covers(meaning_.applied_to(is.pattern), was.pattern), was, is);
  }
  void note_pattern(bool is_compatible, const field& was, const field& is) {
    if (!is_compatible && was.pattern == is.pattern)
      note(true, fmt::format("its type {} now means what {} did", is.pattern, meaning_.applied_to(is.pattern)));
    if (was.pattern != is.pattern) note(!is_compatible, "its type " + describe_difference(was.pattern, is.pattern));
  }

  void compare_output(const field& was, const field& is) {
    const std::string pattern = meaning_.applied_to(is.pattern);
    // A set says only what the result may be, so widening it leaves each result as it was.
    const bool was_open = was.origin == "supplied" || was.pattern.find('|') != std::string::npos;
    note_pattern(
        pattern == was.pattern || (was_open && same_but_for_sets(pattern, was.pattern) && covers(pattern, was.pattern)),
        was, is);
    const bool knows_less = is.origin == "supplied" || (is.origin == "partial" && was.origin != "supplied");
    note_if_changed(knows_less, "its origin", was.origin, is.origin);
    note_if_changed(meaning_.applied_to(is.count) != was.count, "its count", was.count, is.count);
    note_if_changed(true, "the input whose place it takes", was.in_place_of, is.in_place_of);
  }

  void compare_attrs() {
    subject_.clear();
    note_if_changed(false, "the order of the attributes", joined(shared_names(before_.attrs, after_.attrs)),
                    joined(shared_names(after_.attrs, before_.attrs)));
    for (const field& was : before_.attrs) {
      focus("attribute", was);
      const field* is = schema::find(after_.attrs, was.name);
      is == nullptr ? note(true, "removed") : compare_attr(was, *is);
    }
    for (const field& is : after_.attrs)
      if (focus("attribute", is); schema::find(before_.attrs, is.name) == nullptr)
        note(is_required(is), is_required(is) ? "added, and calls must give it" : "added");
  }
  void compare_attr(const field& was, const field& is) {
    compare_doc(was, is);
    if (was.value_kind != is.value_kind) return note_if_changed(true, "its kind", was.value_kind, is.value_kind);
    if (was.arity != is.arity)
      note(is_required(is), is_required(is) ? "now required" : "no longer required");
    else
      note_if_changed(true, "its default", was.default_value, is.default_value);
    note_if_changed(!allows_as_much(was, is), "its constraints", describe_constraints(was), describe_constraints(is));
  }

  void compare_conditions() {
    std::set<std::string> unmatched(before_.conditions.begin(), before_.conditions.end());
    const std::set<std::string> old = unmatched;
    for (const std::string& condition : after_.conditions) {
      unmatched.erase(meaning_.applied_to(condition));
      if (!old.contains(meaning_.applied_to(condition))) note(true, "the condition " + condition + " was added");
    }
    for (const std::string& condition : unmatched) note(false, "the condition " + condition + " was removed");
  }

  // Passes rely on a promise being there, and on an effect not being there.
  void compare_traits() {
    const auto is_effect = [](const std::string& name) { return name == "reads" || name == "writes"; };
    for (const std::string& name : before_.traits)
      if (!after_.traits.contains(name)) note(!is_effect(name), "the trait " + name + " was removed");
    for (const std::string& name : after_.traits)
      if (!before_.traits.contains(name)) note(is_effect(name), "the trait " + name + " was added");
  }

  const schema::op& before_;
  const schema::op& after_;
  substitution meaning_;
  std::string subject_;
  std::vector<change> found_;
};

}  // namespace

std::vector<change> signature_changes(const schema::op& before, const schema::op& after) {
  return comparison(before, after).run();
}

}  // namespace opsig::cli
