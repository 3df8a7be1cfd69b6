// Each kind of attribute, and the C++ expressions that Graph Engine accepts as its default.
#pragma once

#include <opsig/compat/ge/graph/operator.h>

#include <opsig/compat/ge/detail/element_types.hpp>
#include <opsig/type/attribute.hpp>

namespace opsig::detail::ge_compat {

// A default that compiles, but not to what its author meant.
struct default_mistake {
  bool found = false;
  const char* message = "";
  const char* likely = "";
};

struct default_value {
  attribute value;
  default_mistake mistake;
};

template <class T>
concept numeric = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// A reader takes the place of the C++ type that Graph Engine initialises with the default.
template <class T>
struct reader_of {
  using value_type = T;
  T value{};
  default_mistake mistake{};
};

struct int_reader : reader_of<int64_t> {
  constexpr int_reader() = default;
  template <numeric T>
  constexpr int_reader(T written) {
    if constexpr (std::is_floating_point_v<T>) {
      if (written >= -0x1p63 && written < 0x1p63) value = static_cast<int64_t>(written);
      if (static_cast<T>(value) != written) mistake = {true, "the default is no integer, so it is cut to one"};
    } else {
      value = static_cast<int64_t>(written);
    }
  }
};

struct float_reader : reader_of<double> {
  constexpr float_reader() = default;
  template <numeric T>
  constexpr float_reader(T written) {
    constexpr double overflow = 0x1.ffffffp127;  // the least that rounds to infinity
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const auto wide = static_cast<double>(written);
    const bool is_nan = wide != wide;
    if (is_nan || (wide < overflow && wide > -overflow)) {
      value = static_cast<float>(written);
    } else {
      value = wide > 0 ? infinity : -infinity;
      if (wide != value) mistake = {true, "the default does not fit in 32 bits, so it is infinite"};
    }
  }
};

struct bool_reader : reader_of<bool> {
  constexpr bool_reader() = default;
  template <numeric T>
  constexpr bool_reader(T written) {
    value = written != T{};
    if (static_cast<T>(value) != written) mistake = {true, "the default is neither 0 nor 1, so it is true", "true"};
  }
  constexpr bool_reader(const char* written) {
    value = true;
    const bool denies = lower_case(*written) == 'f' || *written == '0' || *written == '\0';
    mistake = {true, "the default is a string, so it is true whatever it says", denies ? "false" : "true"};
  }
};

struct string_reader : reader_of<std::string_view> {
  constexpr string_reader() = default;
  template <class T>
  constexpr string_reader(const T& written)
    requires std::is_integral_v<T> || std::is_convertible_v<const T&, std::string_view>
  {
    if constexpr (std::is_integral_v<T> || std::is_null_pointer_v<T>) {
      mistake = {true, "the default is no string, so it is taken as the empty one", "\"\""};
    } else {
      value = written;
    }
  }
};

struct type_reader : reader_of<dtype> {
  constexpr type_reader(ge::DataType written = {}) {
    value = ge_dtype(written);
    if (!is_data_type(written)) mistake = {true, "the default is no element type, so it is unknown", "DT_UNDEFINED"};
  }
};

struct tensor_reader {
  using value_type = tensor;
  constexpr tensor_reader(ge::Tensor /*empty*/ = {}) {}
  static constexpr tensor value{};
  static constexpr default_mistake mistake{};
};

struct map_reader : reader_of<attr_map> {
  constexpr map_reader(ge::NamedAttrs /*empty*/ = {}) {}
};

// From a braced list or a container.
template <class Item>
class list_reader {
 public:
  constexpr list_reader() = default;
  constexpr list_reader(std::initializer_list<Item> items) {
    for (const Item& item : items) add(item);
  }
  template <class Range>
    requires std::is_constructible_v<Item, typename Range::value_type>
  constexpr list_reader(const Range& items) {
    for (const auto& item : items) add(Item(item));
  }

  buffer<typename Item::value_type, 8> value;
  default_mistake mistake{};

 private:
  constexpr void add(const Item& item) {
    value.push_back(item.value);
    if (item.mistake.found) mistake = item.mistake;
  }
};

template <class Reader>
struct kind_read_by {
  static constexpr attr_kind kind = attr_kind_of<decltype(Reader::value)>;
  static constexpr default_value read(const Reader& written) { return {written.value, written.mistake}; }
};

struct OpBytes {
  static constexpr attr_kind kind = attr_kind::bytes;
  static constexpr default_value read(const list_reader<int_reader>& written) {
    text data;
    for (const int64_t byte : written.value) data << static_cast<char>(byte);
    return {bytes{data}, written.mistake};
  }
};

// Only a view: GCC 12 cannot evaluate a braced list of objects that have a destructor.
struct int_row {
  constexpr int_row() = default;
  constexpr int_row(const std::initializer_list<int_reader>& items OPSIG_DETAIL_VIEWED) : braced(items) {}
  template <class Range>
    requires std::is_same_v<typename Range::value_type, int64_t>
  constexpr int_row(const Range& items) : contained(items) {}

  array_view<int_reader> braced;
  array_view<int64_t> contained;
};

struct OpListListInt {
  static constexpr attr_kind kind = attr_kind::integer_lists;
  template <class Rows = std::initializer_list<int_row>>
  static constexpr default_value read(const Rows& written) {
    buffer<attribute, 2> rows;
    default_mistake mistake;
    for (const int_row row : written) {
      const list_reader<int_reader> braced(row.braced);
      rows.push_back(attribute(row.braced.empty() ? row.contained : array_view<int64_t>(braced.value)));
      if (braced.mistake.found) mistake = braced.mistake;
    }
    return {attribute::list_of(kind, rows), mistake};
  }
};

// ATTR pastes "Op" to the name of the kind.
using OpInt = kind_read_by<int_reader>;
using OpFloat = kind_read_by<float_reader>;
using OpBool = kind_read_by<bool_reader>;
using OpString = kind_read_by<string_reader>;
using OpAscendString = OpString;
using OpType = kind_read_by<type_reader>;
using OpTensor = kind_read_by<tensor_reader>;
using OpNamedAttrs = kind_read_by<map_reader>;
using OpListInt = kind_read_by<list_reader<int_reader>>;
using OpListFloat = kind_read_by<list_reader<float_reader>>;
using OpListBool = kind_read_by<list_reader<bool_reader>>;
using OpListString = kind_read_by<list_reader<string_reader>>;
using OpListAscendString = OpListString;
using OpListType = kind_read_by<list_reader<type_reader>>;
using OpListTensor = kind_read_by<list_reader<tensor_reader>>;
using OpListNamedAttrs = kind_read_by<list_reader<map_reader>>;

}  // namespace opsig::detail::ge_compat
