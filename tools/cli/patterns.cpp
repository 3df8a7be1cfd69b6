#include "patterns.hpp"

#include <algorithm>
#include <optional>

namespace opsig::cli {
namespace {

// Patterns and rules read the sizes of a user's type, so with other sizes, or without them, it is another.
bool holds_as_it_is(const dtype_set& set, const dtype& element) {
  if (set.is_any() || element.is_builtin() || element.bits() == 0) return set.contains(element);
  const auto members = set.members();
  return std::any_of(members.begin(), members.end(), [&](const dtype& member) {
    return member == element && member.bits() == element.bits() && member.block() == element.block();
  });
}

dtype_set members_beyond(const dtype_set& set, const dtype_set& other) {
  dtype_set beyond;
  for (const dtype& member : set.members())
    if (!holds_as_it_is(other, member)) beyond |= member;
  return beyond;
}

// `any` also holds every type of a user's own.
bool includes(const dtype_set& wide, const dtype_set& narrow) {
  return wide.is_any() || (!narrow.is_any() && members_beyond(narrow, wide).empty());
}

bool is_anything(const pattern& part) {
  return part.kind() == pattern_kind::any || part.kind() == pattern_kind::unknown;
}

// The set of a pattern that is nothing more, such as f16|f32 or `any`.
std::optional<dtype_set> bare_set(const pattern& part) {
  if (part.kind() == pattern_kind::any) return dsl::any;
  if (part.kind() == pattern_kind::tensor && !part.has_shape()) return bare_set(part.part(0));
  if (part.kind() == pattern_kind::dtypes) return part.dtypes();
  return std::nullopt;
}

// Whether the two are equal if their parts are. What has no parts is known by its text, whatever its kind.
bool same_head(const pattern& a, const pattern& b) {
  if (a.kind() != b.kind() || a.part_count() != b.part_count()) return false;
  if (a.part_count() == 0) return to_text(a) == to_text(b);
  return a.keyword() == b.keyword() && a.name() == b.name() && a.has_shape() == b.has_shape();
}

struct changed_set {
  dtype_set was;
  dtype_set is;
};

// Whether the two are the same apart from the sets that it adds to `changes`.
bool line_up(const pattern& written, const pattern& was, const substitution& meaning,
             std::vector<changed_set>& changes) {
  const pattern is = meaning.added().branch_taken(written);
  if (is_variable(is)) {
    const pattern fixed = meaning.fixed_meaning(is.name());
    if (fixed) return is.keyword().empty() && line_up(fixed, was, {}, changes);
    return is.kind() == was.kind() && is.keyword() == was.keyword() && meaning.old_name(is.name()) == was.name();
  }
  if (same_head(is, was)) {
    for (size_t i = 0; i != is.part_count(); ++i)
      if (!line_up(is.part(i), was.part(i), meaning, changes)) return false;
    return true;
  }
  const std::optional<dtype_set> old_set = bare_set(was);
  const std::optional<dtype_set> new_set = bare_set(is);
  if (!old_set || !new_set) return false;
  changes.push_back({*old_set, *new_set});
  return true;
}

bool same(const pattern& is, const pattern& was, const substitution& meaning) {
  std::vector<changed_set> changes;
  return line_up(is, was, meaning, changes) && changes.empty();
}

class coverage {
 public:
  // A variable of `ranged` counts as its whole range.
  coverage(const substitution& meaning, const schema::fields& ranged) : meaning_(meaning), ranged_(ranged) {}

  [[nodiscard]] bool covers(const pattern& written, const pattern& narrow) const {
    const pattern wide = meaning_.added().branch_taken(written);
    if (same(wide, narrow, meaning_)) return true;
    if (is_anything(wide)) return !narrow.is_run() && narrow.kind() != pattern_kind::pack;
    if (wide.kind() == pattern_kind::choice || narrow.kind() == pattern_kind::choice)
      return covers_branches(wide, narrow);
    if (narrow.kind() == pattern_kind::alternatives) return covers_each_choice(wide, narrow);
    if (wide.kind() == pattern_kind::alternatives) return choices_cover(wide, narrow);
    if (wide.kind() != narrow.kind()) return false;
    switch (wide.kind()) {
      case pattern_kind::dtypes:
        return includes(wide.dtypes(), narrow.dtypes());
      case pattern_kind::tensor:
        return covers_element(wide.part(0), element_of(narrow)) && covers_shape(wide, narrow);
      case pattern_kind::seq:
      case pattern_kind::opt:
      case pattern_kind::map:
      case pattern_kind::custom:
      case pattern_kind::pack:
      case pattern_kind::integers:
        return same_head(wide, narrow) && covers_parts(wide, narrow, 0);
      default:
        return false;
    }
  }

 private:
  [[nodiscard]] pattern element_of(const pattern& tensor) const {
    const pattern element = tensor.part(0);
    const schema::field* variable = is_variable(element) ? schema::find(ranged_, element.name()) : nullptr;
    return variable == nullptr ? element : variable->pattern.structure;
  }

  [[nodiscard]] bool covers_parts(const pattern& wide, const pattern& narrow, size_t first) const {
    for (size_t i = first; i < wide.part_count(); ++i)
      if (!covers(wide.part(i), narrow.part(i))) return false;
    return true;
  }

  [[nodiscard]] bool covers_element(const pattern& wide, const pattern& narrow) const {
    return wide.dtypes().is_any() || covers(wide, narrow);
  }

  [[nodiscard]] bool covers_shape(const pattern& wide, const pattern& narrow) const {
    const pattern first = wide.part(1);
    const bool is_one_free_run = wide.part_count() == 2 && first.kind() == pattern_kind::run && first.keyword() == "*";
    if (!wide.has_shape() || is_one_free_run) return true;
    return same_head(wide, narrow) && covers_parts(wide, narrow, 1);
  }

  // One of the two is an `if` between types.
  [[nodiscard]] bool covers_branches(const pattern& wide, const pattern& narrow) const {
    if (wide.kind() == narrow.kind() && same(wide.part(0), narrow.part(0), meaning_))
      return covers_parts(wide, narrow, 1);
    if (wide.kind() == pattern_kind::choice) return covers(wide.part(1), narrow) && covers(wide.part(2), narrow);
    return covers(wide, narrow.part(1)) && covers(wide, narrow.part(2));
  }

  [[nodiscard]] bool covers_each_choice(const pattern& wide, const pattern& choices) const {
    for (size_t i = 0; i != choices.part_count(); ++i)
      if (!covers(wide, choices.part(i))) return false;
    return true;
  }

  // The element types of a tensor may be shared out among several choices.
  [[nodiscard]] bool choices_cover(const pattern& choices, const pattern& narrow) const {
    dtype_set covered;
    for (size_t i = 0; i != choices.part_count(); ++i) {
      const pattern choice = choices.part(i);
      if (covers(choice, narrow)) return true;
      if (choice.kind() == pattern_kind::tensor && covers_shape(choice, narrow)) covered |= choice.part(0).dtypes();
    }
    const dtype_set wanted = element_of(narrow).dtypes();
    return narrow.kind() == pattern_kind::tensor && !wanted.empty() && includes(covered, wanted);
  }

  const substitution& meaning_;
  const schema::fields& ranged_;
};

bool have_structure(const exported_pattern& a, const exported_pattern& b) { return a.structure && b.structure; }

}  // namespace

bool means_the_same(const exported_pattern& is, const exported_pattern& was, const substitution& meaning) {
  return have_structure(is, was) ? same(is.structure, was.structure, meaning) : is.text == was.text;
}

bool same_but_for_sets(const exported_pattern& is, const exported_pattern& was, const substitution& meaning) {
  std::vector<changed_set> changes;
  return have_structure(is, was) ? line_up(is.structure, was.structure, meaning, changes) : is.text == was.text;
}

bool covers(const exported_pattern& is, const exported_pattern& was, const substitution& meaning) {
  return have_structure(is, was) ? coverage(meaning, {}).covers(is.structure, was.structure) : is.text == was.text;
}

bool range_covers(const pattern& range, const pattern& fixed, const schema::fields& old_variables) {
  return coverage({}, old_variables).covers(range, fixed);
}

std::string describe_difference(const exported_pattern& was, const exported_pattern& is) {
  std::vector<changed_set> changes;
  const bool one_set_differs =
      have_structure(is, was) && line_up(is.structure, was.structure, {}, changes) && changes.size() == 1;
  if (!one_set_differs || changes[0].was.is_any() || changes[0].is.is_any() || changes[0].was.members().size() == 1)
    return "changed from " + was.text + " to " + is.text;
  const dtype_set gained = members_beyond(changes[0].is, changes[0].was);
  const dtype_set lost = members_beyond(changes[0].was, changes[0].is);
  text out;
  if (!gained.empty()) out << "gains " << gained;
  if (!lost.empty()) out << (gained.empty() ? "loses " : " and loses ") << lost;
  return std::string(out.view());
}

bool offers_a_choice(const pattern& root) {
  if (root.kind() == pattern_kind::choice) return offers_a_choice(root.part(1)) && offers_a_choice(root.part(2));
  bool found = false;
  each_part(root, [&](const pattern& part) {
    if (part.kind() == pattern_kind::alternatives || part.dtypes().members().size() > 1) found = true;
  });
  return found;
}

bool broadcasts(const pattern& root) {
  bool found = false;
  each_part(root, [&](const pattern& part) {
    if (part.kind() == pattern_kind::run && part.keyword() == "...") found = true;
  });
  return found;
}

}  // namespace opsig::cli
