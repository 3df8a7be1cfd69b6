// Compares the patterns of two declarations of an op. A "yes" is certain, and a "no" may be caution.
#pragma once

#include "substitution.hpp"

namespace opsig::cli {

using schema::exported_pattern;

// In these, patterns without structure are related only if their texts are equal.
[[nodiscard]] bool means_the_same(const exported_pattern& is, const exported_pattern& was, const substitution& meaning);
// Whether the two differ at most in their sets of element types.
[[nodiscard]] bool same_but_for_sets(const exported_pattern& is, const exported_pattern& was,
                                     const substitution& meaning);
// Whether `is` accepts every type that `was` does. A variable covers only what it stands for.
[[nodiscard]] bool covers(const exported_pattern& is, const exported_pattern& was, const substitution& meaning);
// Whether a new variable's range holds all that the old pattern in its place accepted.
[[nodiscard]] bool range_covers(const pattern& range, const pattern& fixed, const schema::fields& old_variables);

// "gains bf16 and loses i8" where one set of several members is all that differs; otherwise "changed from a to b".
[[nodiscard]] std::string describe_difference(const exported_pattern& was, const exported_pattern& is);

// Whether it has alternatives, or a set of several element types.
[[nodiscard]] bool offers_a_choice(const pattern& root);
[[nodiscard]] bool broadcasts(const pattern& root);

}  // namespace opsig::cli
