// A change is compatible if every call that was valid still is, and means the same.
#include <fmt/format.h>

#include <algorithm>

#include "changes.hpp"
#include "constraints.hpp"
#include "patterns.hpp"
#include "rows.hpp"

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

// Why a new field breaks calls that give fields by position, or "".
std::string_view harm_of_adding(const fields& before, const fields& after, fields::const_iterator added) {
  const auto is_old = [&](const field& next) { return schema::find(before, next.name) != nullptr; };
  if (added->min_count != 0) return ", and calls must give it";
  if (std::any_of(added, after.end(), is_old)) return " in front of others, which moves them";
  return std::any_of(before.begin(), before.end(), is_variadic) ? " behind a variadic one" : "";
}

// An op that has the effect, but on no input, may have it on anything.
bool is_on_an_input(const schema::op& op, const std::string& effect) {
  return std::any_of(op.inputs.begin(), op.inputs.end(),
                     [&](const field& input) { return input.effects.contains(effect); });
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
    compare_in_order("successor", before_.successors, after_.successors, &comparison::compare_successor);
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
      const field* was = schema::find(before_.type_vars, meaning_.old_name(is.name));
      if (was == nullptr || meaning_.fixed_meaning(is.name)) {
        note_new_type_var(is);
      } else {
        compare_type_var(*was, is);
      }
    }
    for (const field& was : before_.type_vars) {
      focus("type variable", was);
      if (schema::find(after_.type_vars, was.name) == nullptr) note(false, "removed");
    }
  }
  void note_new_type_var(const field& is) {
    const pattern replaced = meaning_.fixed_meaning(is.name);
    const bool fits = !replaced || range_covers(is.pattern.structure, replaced, before_.type_vars);
    note(!fits, fits ? "added" : "it takes the place of " + meaning_.old_name(is.name) + ", which is not in its range");
  }
  void compare_type_var(const field& was, const field& is) {
    note_if_changed(true, "what it ranges over", was.value_kind, is.value_kind);
    if (was.pattern.text != is.pattern.text)
      note(!covers(is.pattern, was.pattern, {}), "its range " + describe_difference(was.pattern, is.pattern));
    std::vector<std::string> old_sources;
    for (const std::string& source : is.promoted_from) old_sources.push_back(meaning_.old_name(source));
    note_if_changed(old_sources != was.promoted_from, "what it promotes", joined(was.promoted_from),
                    joined(is.promoted_from));
    compare_doc(was, is);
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
      std::string_view harm = harm_of_adding(before, after, is);
      if (harm.empty() && schema::find(before_.inputs, is->forwards) != nullptr)
        harm = ", and it takes the operands of an old input";
      focus(kind, *is);
      note(!harm.empty(), fmt::format("added as {}{}", is->arity, harm));
    }
  }

  // `any` covers whatever variable there was, but the outputs show if they relied on it. A broadcast has no name, so
  // they do not show that.
  void compare_input(const field& was, const field& is) {
    const auto is_broadcast = [](const field& output) { return broadcasts(output.pattern.structure); };
    const bool changes_results = is_broadcast(was) && !is_broadcast(is) &&
                                 std::any_of(after_.outputs.begin(), after_.outputs.end(), is_broadcast);
    note_pattern(covers(is.pattern, was.pattern, meaning_) && !changes_results, was, is);
    compare_needs(was, is);
    compare_effects(was, is);
  }
  void compare_needs(const field& was, const field& is) {
    for (const std::string& property : was.needs)
      if (!is.needs.contains(property)) note(false, "it no longer needs the property " + property);
    for (const std::string& property : is.needs)
      if (!was.needs.contains(property)) note(true, "it now needs the property " + property);
  }
  void compare_effects(const field& was, const field& is) {
    for (const std::string& effect : was.effects)
      if (!is.effects.contains(effect)) note(false, "the effect " + effect + " was removed");
    for (const std::string& effect : is.effects) {
      const bool was_on_anything = before_.traits.contains(effect) && !is_on_an_input(before_, effect);
      if (!was.effects.contains(effect)) note(!was_on_anything, "the effect " + effect + " was added");
    }
  }
  void note_pattern(bool is_compatible, const field& was, const field& is) {
    if (was.pattern.text != is.pattern.text)
      return note(!is_compatible, "its type " + describe_difference(was.pattern, is.pattern));
    if (!is_compatible) note_new_meaning("its type", is.pattern);
  }
  void note_new_meaning(std::string_view what, const exported_pattern& is) {
    const std::string why = meaning_.describe_for(is.structure);
    note(true, fmt::format("{} {} has another meaning{}{}", what, is.text, why.empty() ? "" : ": ", why));
  }

  void compare_output(const field& was, const field& is) {
    // A set says only what the result may be, so widening it leaves each result as it was.
    const bool was_open = was.origin == "supplied" || offers_a_choice(was.pattern.structure);
    const bool is_widened =
        was_open && same_but_for_sets(is.pattern, was.pattern, meaning_) && covers(is.pattern, was.pattern, meaning_);
    note_pattern(is_widened || means_the_same(is.pattern, was.pattern, meaning_), was, is);
    const bool knows_less = is.origin == "supplied" || (is.origin == "partial" && was.origin != "supplied");
    note_if_changed(knows_less, "its origin", was.origin, is.origin);
    if (was.origin == "partial" && is.origin == "partial" && meaning_.lost_a_source(is.pattern.structure))
      note(true, "its type " + is.pattern.text + " has a variable that no input gives any more");
    const bool counts_otherwise = !means_the_same(is.count, was.count, meaning_);
    note_if_changed(counts_otherwise, "its count", was.count.text, is.count.text);
    if (counts_otherwise && was.count.text == is.count.text) note_new_meaning("its count", is.count);
    note_if_changed(true, "the input whose place it takes", was.in_place_of, is.in_place_of);
    note_if_changed(true, "the input that it is a view of", was.view_of, is.view_of);
  }

  void compare_successor(const field& was, const field& is) {
    note_if_changed(true, "the input that it forwards", was.forwards, is.forwards);
  }

  void compare_attrs() {
    subject_.clear();
    note_if_changed(false, "the order of the attributes", joined(shared_names(before_.attrs, after_.attrs)),
                    joined(shared_names(after_.attrs, before_.attrs)));
    for (const field& was : before_.attrs) {
      focus("attribute", was);
      const field* is = schema::find(after_.attrs, was.name);
      if (is == nullptr) {
        note(true, "removed");
      } else {
        compare_attr(was, *is);
      }
    }
    for (const field& is : after_.attrs) {
      focus("attribute", is);
      if (schema::find(before_.attrs, is.name) == nullptr)
        note(is_required(is), is_required(is) ? "added, and calls must give it" : "added");
    }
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
    std::vector<bool> has_heir(before_.conditions.size());
    for (const exported_pattern& is : after_.conditions) {
      if (is_kept(is, has_heir) || note_changed_rows(is, has_heir)) continue;
      const bool always_held = meaning_.added().decide(is.structure) == truth::yes;
      note(!always_held, "the condition " + is.text + " was added" + (always_held ? ", and old calls meet it" : ""));
    }
    for (size_t i = 0; i != has_heir.size(); ++i) {
      if (has_heir[i]) continue;
      const bool settled = settles_a_result(before_.conditions[i].structure, before_);
      note(settled, "the condition " + before_.conditions[i].text + " was removed" +
                        (settled ? ", and a result took its element type from it" : ""));
    }
  }
  bool is_kept(const exported_pattern& is, std::vector<bool>& has_heir) const {
    bool found = false;
    for (size_t i = 0; i != has_heir.size(); ++i) {
      if (!means_the_same(is, before_.conditions[i], meaning_)) continue;
      has_heir[i] = true;
      found = true;
    }
    return found;
  }
  bool note_changed_rows(const exported_pattern& is, std::vector<bool>& has_heir) {
    for (size_t i = 0; i != has_heir.size(); ++i) {
      const exported_pattern& was = before_.conditions[i];
      const rows_change how = compare_rows(is.structure, was.structure, before_, meaning_);
      if (how == rows_change::unrelated) continue;
      has_heir[i] = true;
      std::string what = fmt::format("the combinations changed from {} to {}", was.text, is.text);
      if (how == rows_change::loses_some) what += ", and some are no longer allowed";
      if (how == rows_change::opens_results) what += ", which leaves the element type of a result open";
      note(how != rows_change::keeps_all, what);
      return true;
    }
    return false;
  }

  // Passes rely on a promise being there, and on an effect not being there. A terminator may stand only where no other
  // op may. A user's trait counts as a promise.
  void compare_traits() {
    const auto is_effect = [](const std::string& name) { return name == "reads" || name == "writes"; };
    for (const std::string& name : before_.traits) {
      if (!after_.traits.contains(name)) {
        note(!is_effect(name), "the trait " + name + " was removed");
      } else if (is_on_an_input(before_, name) && !is_on_an_input(after_, name)) {
        note(true, "the trait " + name + " is no longer limited to certain inputs");
      }
    }
    for (const std::string& name : after_.traits)
      if (!before_.traits.contains(name))
        note(is_effect(name) || name == "terminator", "the trait " + name + " was added");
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
