// Walks a network, one layer at a time, on types alone. The same code runs in a static_assert and at run time.
#pragma once

#include <opsig/registry_view.hpp>

namespace nn {

class trace {
 public:
  using observer = void (*)(std::string_view layer, std::string_view op, const opsig::inference& results);

  constexpr explicit trace(opsig::registry_view ops) : ops_(ops) {}
  constexpr trace(opsig::registry_view ops, observer watch) : ops_(ops), watch_(watch), watched_(true) {}

  // Names the layers that follow.
  constexpr void enter(std::string_view scope) { scope_ = opsig::text(scope); }

  // Only the first failure is kept.
  constexpr opsig::inference all(std::string_view op, const opsig::type_range& inputs,
                                 opsig::array_view<opsig::named_attr> attrs = {}) {
    const opsig::lookup found = ops_.find(op);
    if (!found) return stop(found.error());
    opsig::inference results = found->infer({.inputs = inputs, .attrs = attrs, .where = {.file = scope_}});
    if (!results) return stop(results.error());
    if (watched_ && ok_) watch_(scope_, op, results);
    return results;
  }
  constexpr opsig::type operator()(std::string_view op, const opsig::type_range& inputs,
                                   opsig::array_view<opsig::named_attr> attrs = {}) {
    const opsig::inference results = all(op, inputs, attrs);
    return opsig::type_range(results.data(), results.size())[0];
  }

  constexpr void expect(const opsig::type& found, const opsig::type& wanted) {
    if (found != wanted)
      (void)stop(opsig::diagnostic(opsig::errc::type_mismatch).mismatch(opsig::to_text(wanted), opsig::to_text(found)));
  }

  constexpr explicit operator bool() const { return ok_; }
  [[nodiscard]] constexpr const opsig::diagnostic& error() const { return error_; }

 private:
  constexpr opsig::inference stop(const opsig::diagnostic& error) {
    if (ok_) error_ = error;
    ok_ = false;
    return error;
  }

  opsig::registry_view ops_;
  observer watch_ = nullptr;
  bool watched_ = false;
  bool ok_ = true;
  opsig::text scope_;
  opsig::diagnostic error_;
};

}  // namespace nn
