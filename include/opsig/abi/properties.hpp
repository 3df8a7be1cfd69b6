// Questions about the properties of operands, on both sides of `opsig_call::has_property`.
#pragma once

#include <opsig/abi/opsig.h>

#include <exception>
#include <opsig/abi/guard.hpp>
#include <opsig/infer/call.hpp>

namespace opsig::detail::abi {

// The plugin's side: a context whose answers are the caller's.
struct caller_properties {
  decltype(opsig_call::has_property) ask = nullptr;
  void* user = nullptr;

  [[nodiscard]] truth has_property(size_t operand, std::string_view property) const {
    // A name with a NUL in it would arrive as another.
    if (ask == nullptr || property.find('\0') != std::string_view::npos) return truth::maybe;
    const text name = text(property) << '\0';
    const int32_t answer = ask(user, operand, name.view().data());
    if (answer == OPSIG_PROPERTY_YES) return truth::yes;
    return answer == OPSIG_PROPERTY_NO ? truth::no : truth::maybe;
  }
};

// The host's side: answers from the context of a call. An exception waits here until the plugin has returned.
class property_server {
 public:
  explicit property_server(const call& args OPSIG_DETAIL_VIEWED) : args_(args) {}
  property_server(const property_server&) = delete;
  property_server& operator=(const property_server&) = delete;

  void attach_to(opsig_call& sent) {
    sent.has_property = &serve;
    sent.user = this;
  }
  void rethrow_if_thrown() const {
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  static int32_t serve(void* user, size_t operand, const char* property) noexcept {
    property_server& self = *static_cast<property_server*>(user);
    const auto keep_exception = [&](std::string_view /*message*/) {
      self.thrown_ = std::current_exception();
      return truth::maybe;
    };
    const truth answer = guarded([&] { return self.answer(operand, property); }, keep_exception);
    if (answer == truth::maybe) return OPSIG_PROPERTY_UNKNOWN;
    return answer == truth::yes ? OPSIG_PROPERTY_YES : OPSIG_PROPERTY_NO;
  }

  // As in the host's own engine, the context hears only of operands that are there.
  [[nodiscard]] truth answer(size_t operand, const char* property) const {
    if (thrown_ || property == nullptr || args_.inputs[operand].is_none()) return truth::maybe;
    return args_.context.has_property(operand, property);
  }

  const call& args_;
  std::exception_ptr thrown_;
};

}  // namespace opsig::detail::abi
