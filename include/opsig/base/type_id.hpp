// A number for a C++ type that is the same in every source file and shared object, and needs no RTTI.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/base/name_hash.hpp>

namespace opsig::detail {

template <class T>
inline constexpr uint64_t type_id = hash_name(type_name<T>().data(), type_name<T>().size());

}  // namespace opsig::detail
