// The words of operand text. Graph Engine never compiles that text, so its punctuation cannot be trusted and is
// skipped.
#pragma once

#include <opsig/base/nearest.hpp>
#include <opsig/compat/ge/detail/element_types.hpp>

namespace opsig::detail::ge_compat {

// A filler, such as `TensorType`, means nothing. A wrapper says what kind of variable a DATATYPE declares.
enum class word_kind : std::uint8_t { unknown, element, set, filler, list, ordered, promote };

constexpr bool is_wrapper(word_kind kind) {
  return kind == word_kind::list || kind == word_kind::ordered || kind == word_kind::promote;
}

struct known_word {
  const char* name = "";
  size_t size = 0;
  word_kind kind = word_kind::unknown;
  ge::DataType number = ge::DT_UNDEFINED;  // of an element
  dtype_set members{};
};

class vocabulary {
 public:
  constexpr vocabulary() {
    for (int number = 0; number != ge::DT_MAX; ++number)
      if (is_data_type(number)) add(element_rows[number].name, static_cast<ge::DataType>(number));
    add("DT_FLOAT32", ge::DT_FLOAT);
    add("DT_FLOAT64", ge::DT_DOUBLE);
    add("DT_BFLOAT16", ge::DT_BF16);
    add("DT_FP16", ge::DT_FLOAT16);
    add("DT_FP32", ge::DT_FLOAT);
    add("DT_FP64", ge::DT_DOUBLE);
    add("DT_FP8_E5M2", ge::DT_FLOAT8_E5M2);
    add("DT_FP8_E4M3FN", ge::DT_FLOAT8_E4M3FN);
    add("DT_FP8_E8M0", ge::DT_FLOAT8_E8M0);
    add("DT_FP6_E3M2", ge::DT_FLOAT6_E3M2);
    add("DT_FP6_E2M3", ge::DT_FLOAT6_E2M3);
    add("DT_FP4_E2M1", ge::DT_FLOAT4_E2M1);
    add("DT_FP4_E1M2", ge::DT_FLOAT4_E1M2);
    add("SignedDataType", ge::TensorType::SignedDataType());
    add("UnsignedDataType", ge::TensorType::UnsignedDataType());
    add("IntegerDataType", ge::TensorType::IntegerDataType());
    add("IndexNumberType", ge::TensorType::IndexNumberType());
    add("FloatingDataType", ge::TensorType::FloatingDataType());
    add("FLOAT", ge::TensorType::FLOAT());
    add("ComplexDataType", ge::TensorType::ComplexDataType());
    add("QuantifiedType", ge::TensorType::QuantifiedType());
    add("RealNumberType", ge::TensorType::RealNumberType());
    add("UnaryDataType", ge::TensorType::UnaryDataType());
    add("NumberType", ge::TensorType::NumberType());
    add("BasicType", ge::TensorType::BasicType());
    add("OrdinaryType", ge::TensorType::OrdinaryType());
    add("ALL", ge::TensorType::ALL());
    add("TensorType", word_kind::filler);
    add("DataType", word_kind::filler);
    add("ge", word_kind::filler);
    add("ListTensorType", word_kind::list);
    add("OrderedTensorTypeList", word_kind::ordered);
    add("Promote", word_kind::promote);
  }

  // A name matches as it is written here, or in capitals. An unknown one gives a word of kind `unknown`.
  [[nodiscard]] constexpr const known_word& find(const char* name, size_t size) const OPSIG_DETAIL_VIEWED {
    size_t at = first_[bucket(name, size)];
    while (at != 0 && (words_[at].size != size || !spells(words_[at].name, name, size))) at = next_[at];
    return words_[at];
  }

  // The name that was probably meant, or "".
  [[nodiscard]] constexpr std::string_view likely(std::string_view wrong) const {
    const size_t limit = wrong.size() <= 4 ? 1 : 2;
    const std::uint64_t letters = letters_of(wrong);
    size_t best = 0;
    size_t least = 2 * limit + 2;
    for (size_t i = 1; i != count_; ++i) {
      // An edit changes at most two letters, which rules most names out within the compilers' budget of steps.
      if (static_cast<size_t>(OPSIG_DETAIL_ONES(letters ^ letters_[i])) > 2 * limit) continue;
      const std::string_view name(words_[i].name, words_[i].size);
      size_t distance = edit_distance(wrong, name, limit);
      if (distance > limit && words_[i].kind == word_kind::element)
        distance = edit_distance(wrong, name.substr(3), limit);
      // Of two that are equally near, one that merely adds an ending is the better guess.
      const size_t score = 2 * distance + (name.starts_with(wrong) ? 0 : 1);
      if (score >= least) continue;
      best = i;
      least = score;
    }
    if (words_[best].kind == word_kind::element) return element_rows[words_[best].number].name;
    return words_[best].name;
  }

 private:
  static constexpr size_t capacity = 80;

  // A letter's place in the alphabet, the same in either case.
  static constexpr unsigned letter_number(char c) { return static_cast<unsigned>(c) % 32; }
  static constexpr size_t bucket(const char* name, size_t size) {
    return (size * 11 + letter_number(name[size - 1])) % 128;
  }
  static constexpr bool spells(const char* known, const char* name, size_t size) {
    if (same_bytes(known, name, size)) return true;
    for (size_t i = 0; i != size; ++i)
      if (name[i] != (known[i] >= 'a' ? known[i] - 'a' + 'A' : known[i])) return false;
    return true;
  }
  static constexpr std::uint64_t bit_of(char c) {
    return std::uint64_t{1} << (is_digit(c) ? 32 + static_cast<unsigned>(c - '0') : letter_number(c));
  }
  // The characters that occur, but for those of "DT_", which is often left out.
  static constexpr std::uint64_t letters_of(std::string_view name) {
    std::uint64_t letters = 0;
    for (const char c : name) letters |= bit_of(c);
    return letters & ~(bit_of('D') | bit_of('T') | bit_of('_'));
  }

  constexpr known_word& add(std::string_view name, word_kind kind) {
    size_t& first = first_[bucket(name.data(), name.size())];
    next_[count_] = first;
    first = count_;
    letters_[count_] = letters_of(name);
    words_[count_] = {name.data(), name.size(), kind};
    return words_[count_++];
  }
  constexpr void add(std::string_view name, ge::DataType number) {
    known_word& word = add(name, word_kind::element);
    word.number = number;
    if (number != ge::DT_UNDEFINED) word.members = ge_dtype(number);
  }
  constexpr void add(std::string_view name, const ge::TensorType& set) {
    add(name, word_kind::set).members = members_of(set);
  }

  known_word words_[capacity]{};  // the first stands for every unknown word
  std::uint64_t letters_[capacity]{};
  size_t next_[capacity]{};
  size_t first_[128]{};
  size_t count_ = 1;
};

OPSIG_DETAIL_HIDDEN inline constexpr vocabulary known_words;

// Walks the identifiers of a text. Whatever else lies between them, a full-width comma included, separates them.
class word_reader {
 public:
  constexpr explicit word_reader(std::string_view source OPSIG_DETAIL_VIEWED)
      : at_(source.data()), end_(at_ + source.size()) {}

  // False at the end.
  constexpr bool next() {
    const char* p = at_;
    const char* const end = end_;
    for (; p != end; ++p) {
      const char c = *p;
      if (c >= '0' && continues_identifier(c)) break;
      if (c == '"') quoted_ = !quoted_;
    }
    // Each read through a pointer is dear in constant evaluation, and so is each call.
    for (start_ = p; p != end; ++p) {
      const char c = *p;
      if ((c < 'A' || c > 'Z') && !continues_identifier(c)) break;
    }
    at_ = p;
    return p != start_;
  }
  // Moves to the next word in quotes.
  constexpr bool next_quoted() {
    while (next())
      if (quoted_) return true;
    return false;
  }

  [[nodiscard]] constexpr std::string_view word() const { return {start_, static_cast<size_t>(at_ - start_)}; }
  [[nodiscard]] constexpr bool is_quoted() const { return quoted_; }
  [[nodiscard]] constexpr const known_word& meaning() const {
    return known_words.find(start_, static_cast<size_t>(at_ - start_));
  }

 private:
  const char* at_;
  const char* end_;
  const char* start_ = at_;
  bool quoted_ = false;
};

}  // namespace opsig::detail::ge_compat
