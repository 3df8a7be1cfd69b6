// The sample ops as this program has them, compiled once.
#pragma once

#include <opsig/abi/opsig.h>

#include <opsig/registry_view.hpp>
#include <string>

extern "C" const opsig_plugin* opsig_get_plugin() noexcept;

inline opsig::registry_view sample_ops() {
  return *static_cast<const opsig::registry_view*>(opsig_get_plugin()->state);
}

template <class T>
std::string spelt(const T& value) {
  return std::string(opsig::to_text(value).view());
}
