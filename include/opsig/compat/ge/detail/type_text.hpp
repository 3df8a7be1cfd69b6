// What the `types` argument of a clause says.
#pragma once

#include <opsig/compat/ge/detail/vocabulary.hpp>
#include <opsig/signature/rule.hpp>

namespace opsig::detail::ge_compat {

struct type_text {
  std::string_view source = "";
  std::string_view lone_word = "";     // the whole text, if it is one word: it may name a variable
  word_kind wrapper = word_kind::set;  // or list, ordered, promote
  dtype_set members{};                 // every type, unless it is understood
  size_t count = 0;                    // of the words that name types, or are meant to
  bool understood = true;
  bool is_one_type = false;
  rule_function run_time_check = nullptr;  // for a set whose members are not known while compiling
};

// The one type that the words so far name: DT_UNDEFINED for none, and DT_MAX for several.
constexpr ge::DataType only_type(ge::DataType so_far, const known_word& next) {
  if (next.kind == word_kind::set) return ge::DT_MAX;
  if (next.number == ge::DT_UNDEFINED) return so_far;
  return so_far == ge::DT_UNDEFINED || so_far == next.number ? next.number : ge::DT_MAX;
}

constexpr type_text read_types(std::string_view source) {
  type_text types{source};
  size_t words = 0;
  ge::DataType only = ge::DT_UNDEFINED;
  for (word_reader reader(source); reader.next(); ++words) {
    const known_word& meaning = reader.meaning();
    if (words == 0) types.lone_word = reader.word();
    if (meaning.kind == word_kind::filler) continue;
    if (is_wrapper(meaning.kind)) {
      types.wrapper = meaning.kind;
      continue;
    }
    ++types.count;
    types.members |= meaning.members;
    if (meaning.kind == word_kind::unknown || reader.is_quoted()) types.understood = false;
    if (only != ge::DT_MAX) only = only_type(only, meaning);
  }
  if (words != 1) types.lone_word = "";
  if (types.count == 0) types.understood = false;
  // DT_UNDEFINED alone leaves the type open.
  if (!types.understood || types.members.empty()) {
    types.members = dsl::any;
  } else {
    types.is_one_type = only != ge::DT_MAX;
  }
  return types;
}

template <size_t N>
struct spelling {
  char letters[N];

  [[nodiscard]] constexpr std::string_view view() const OPSIG_DETAIL_VIEWED { return {letters, N - 1}; }
};

// A catalogue repeats a few hundred texts thousands of times. As a template argument, each is read once.
template <auto Spelling>
OPSIG_DETAIL_HIDDEN inline constexpr type_text types_of = read_types(Spelling.view());

}  // namespace opsig::detail::ge_compat
