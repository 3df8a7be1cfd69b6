// What the `types` argument of a clause says.
#pragma once

#include <opsig/compat/ge/detail/vocabulary.hpp>

namespace opsig::detail::ge_compat {

struct type_text {
  std::string_view source = "";
  std::string_view lone_word = "";     // the whole text, if it is one word: it may name a variable
  word_kind wrapper = word_kind::set;  // or list, ordered, promote
  dtype_set members{};                 // every type, unless it is understood
  size_t count = 0;                    // of the words that name types, or are meant to
  bool understood = true;
  bool is_one_type = false;
};

constexpr type_text read_types(std::string_view source) {
  type_text types{source};
  size_t words = 0;
  ge::DataType only = ge::DT_UNDEFINED;  // DT_MAX once there are several
  word_reader reader(source);
  for (; reader.next(); ++words) {
    const known_word& meaning = reader.meaning();
    if (words == 0) types.lone_word = reader.word();
    if (meaning.kind > word_kind::filler) types.wrapper = meaning.kind;
    if (meaning.kind >= word_kind::filler) continue;
    ++types.count;
    types.members |= meaning.members;
    if (meaning.kind == word_kind::unknown || reader.is_quoted()) types.understood = false;
    if (meaning.kind == word_kind::set || meaning.number != ge::DT_UNDEFINED)
      only = meaning.kind == word_kind::element && (only == ge::DT_UNDEFINED || only == meaning.number) ? meaning.number
                                                                                                        : ge::DT_MAX;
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
  char text[N];
};

// A catalogue repeats a few hundred texts thousands of times. As a template argument, each is read once.
template <auto Spelling>
OPSIG_DETAIL_HIDDEN inline constexpr type_text types_of = read_types({Spelling.text, sizeof Spelling.text - 1});

}  // namespace opsig::detail::ge_compat
