// How the library behind the Python package answers: in rows of text, whose first cell says what the row is.
//
// Its functions are private to tools/python/opsig/_native.py. The number in their names changes with any of them.
#pragma once

#include <opsig/base/diagnostic.hpp>
#include <span>
#include <stdexcept>
#include <vector>

#define OPSIG_NATIVE(name) extern "C" OPSIG_DETAIL_EXPORTED void opsig_native_1_##name

namespace opsig::native {

struct rows {
  void (*add)(const char* const* cells, const std::size_t* sizes, std::size_t count);

  void operator()(std::initializer_list<std::string_view> row) const {
    std::vector<const char*> cells;
    std::vector<std::size_t> sizes;
    for (const std::string_view cell : row) {
      cells.push_back(cell.data());
      sizes.push_back(cell.size());
    }
    add(cells.data(), sizes.data(), row.size());
  }

  // No exception may reach Python.
  template <class Work>
  void answer(const Work& work) const noexcept {
    try {
      work();
    } catch (const std::invalid_argument& error) {
      (*this)({"bad argument", error.what()});
    } catch (const std::exception& error) {
      (*this)({"failure", error.what()});
    }
  }
};

inline std::span<const char* const> until_null(const char* const* list) {
  std::size_t count = 0;
  while (list[count] != nullptr) ++count;
  return {list, count};
}

inline std::vector<std::string> strings_until_null(const char* const* list) {
  return {list, list + until_null(list).size()};
}

}  // namespace opsig::native
