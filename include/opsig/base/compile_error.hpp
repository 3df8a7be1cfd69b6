// Puts a computed sentence into the compiler's output.
#pragma once

#include <opsig/base/fixed_string.hpp>
#include <opsig/base/text.hpp>

namespace opsig::detail {

// A message in a form that can be a template argument. Empty means "no mistake".
struct sentence {
  char chars[1024]{};
  size_t size = 0;

  constexpr sentence() = default;
  template <class... Parts>
    requires(sizeof...(Parts) > 0)
  constexpr explicit sentence(const Parts&... parts) {
    const text message = to_text("opsig: ", parts...);
    const size_t room = sizeof chars - 4;
    // Compilers put a backslash before quotes, and none before a backtick.
    for (const char c : message.view().substr(0, room)) chars[size++] = c == '\'' || c == '"' ? '`' : c;
    while (message.size() > room && size < room + 3) chars[size++] = '.';
  }
};

// `report` is not constexpr and is never called, so its failure does not cascade into constant callers. Its return type
// is deduced, so it fails while its caller is instantiated: the compiler's chain of locations then reaches the user's
// file, and clangd, which skips other bodies in headers, sees it.
#if __cpp_static_assert >= 202306L
// New versions of Clang offer computed messages before C++26 too, and no longer print the concept's argument whole.
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"
#endif
template <fixed_string Mistake>
auto report() {
  static_assert(Mistake.view().empty(), Mistake.view());
}
#if defined(__clang__)
#pragma clang diagnostic pop
#endif
#elif defined(__clang__)
// Clang shortens a string argument everywhere but in a failed concept.
template <fixed_string Mistake>
concept fine = sizeof(Mistake) == 0;
template <fixed_string Mistake>
auto report() {
  static_assert(fine<Mistake>, "opsig found a mistake: read the note that starts with 'because'");
}
#else
template <fixed_string Mistake>
void mistake() = delete;
template <fixed_string Mistake>
auto report() {
  mistake<Mistake>();
}
#endif

template <fixed_string Mistake>
struct reporter {
  using done = decltype(report<Mistake>());
};

struct no_mistake {
  using done = void;
};
template <class Declared>
concept has_place = requires { typename Declared::template opsig_place<no_mistake>; };

// Stops compilation unless the sentence is empty, and is true either way, so that nothing else fails. It goes through
// the `opsig_place` of `Declared`, if a macro gave it one, so that an editor marks that declaration.
template <sentence Sentence, class Declared = void>
constexpr bool check() {
  if constexpr (Sentence.size != 0) {
    using mistake = reporter<fixed_string<Sentence.size + 1>({Sentence.chars, Sentence.size})>;
    if constexpr (has_place<Declared>)
      return std::is_void_v<typename Declared::template opsig_place<mistake>>;
    else
      return std::is_void_v<typename mistake::done>;
  }
  return true;
}

template <class T>
constexpr std::string_view decorated_name() {
  return OPSIG_DETAIL_FUNCTION_NAME();
}

// The C++ name of a type, for messages. A compiler that spells it in no known way gets the full decorated name.
template <class T>
constexpr std::string_view type_name() {
  const std::string_view decorated = decorated_name<T>();
  const std::string_view marker = "T = ";
  size_t begin = 0;
  while (begin < decorated.size() && decorated.substr(begin, marker.size()) != marker) ++begin;
  if (begin == decorated.size()) return decorated;
  begin += marker.size();
  size_t end = begin;
  while (end + 1 < decorated.size() && decorated[end] != ';') ++end;
  return decorated.substr(begin, end - begin);
}

template <class Result>
constexpr sentence verdict(const Result& result) {
  return result ? sentence() : sentence(result.error());
}

}  // namespace opsig::detail

// A member for a declaration's struct. `check` reports through it, which puts the macro's line in the chain of
// locations.
#define OPSIG_DETAIL_PLACE       \
  template <class OpsigReporter> \
  using opsig_place = typename OpsigReporter::done

// Like static_assert, for anything that has operator bool and error(): a failure shows the diagnostic.
#define OPSIG_CHECK(...) static_assert(::opsig::detail::check<::opsig::detail::verdict(__VA_ARGS__)>())
