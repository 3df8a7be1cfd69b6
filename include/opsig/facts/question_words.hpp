// Spells a question about types and attributes as the words that a memo takes.
#pragma once

#include <opsig/base/name_hash.hpp>
#include <opsig/facts/memo.hpp>
#include <opsig/type/attribute.hpp>

namespace opsig::detail::reasoning {

class question_words {
 public:
  [[nodiscard]] constexpr word_range words() const OPSIG_DETAIL_VIEWED { return {words_.begin(), words_.end()}; }
  constexpr void clear() { words_.clear(); }

  OPSIG_DETAIL_INLINE constexpr void put(word number) { *words_.extend(1) = number; }
  void put_address(const void* address) { put(static_cast<word>(reinterpret_cast<uintptr_t>(address))); }
  // Its size, and then its words.
  OPSIG_DETAIL_INLINE constexpr void put(const type& t) {
    const type_view view = type_access::view(t);
    word* const to = words_.extend(1 + view.size);
    to[0] = static_cast<word>(view.size);
    for (size_t i = 0; i != view.size; ++i) to[1 + i] = view.words[i];
  }
  OPSIG_DETAIL_INLINE constexpr void put(std::string_view bytes) {
    const size_t leading_words = bytes.size() / sizeof(word);
    word* to = words_.extend(1 + leading_words + 1);
    *to++ = static_cast<word>(bytes.size());
    for (; bytes.size() >= sizeof(word); bytes.remove_prefix(sizeof(word)))
      *to++ = static_cast<word>(load64(bytes.data()));
    *to = static_cast<word>(short_name_word(bytes.data(), bytes.size()));
  }
  // False if one is too large to be worth remembering.
  constexpr bool put(array_view<named_attr> attrs) {
    constexpr size_t max_bytes = 512;
    put(static_cast<word>(attrs.size()));
    for (const named_attr& attr : attrs) {
      if (encoding_of(attr.value).size() > max_bytes) return false;
      put(attr.name);
      put(encoding_of(attr.value));
    }
    return true;
  }

 private:
  buffer<word, 96> words_;
};

}  // namespace opsig::detail::reasoning
