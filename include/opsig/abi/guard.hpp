// Stops exceptions at the C interface.
#pragma once

#include <opsig/base/text.hpp>

#if defined(__cpp_exceptions)
#include <exception>
#endif

namespace opsig::detail::abi {

// What `body()` returns, or else `failed(message)`. The message needs no heap, which may be what ran out.
template <class Body, class Failed>
auto guarded(const Body& body, [[maybe_unused]] const Failed& failed) {
#if defined(__cpp_exceptions)
  try {
    return body();
  } catch (const std::exception& error) {
    return failed(text("an exception was thrown: ") << std::string_view(error.what()).substr(0, 200));
  } catch (...) {
    return failed(text("an exception was thrown"));
  }
#else
  return body();
#endif
}

}  // namespace opsig::detail::abi
