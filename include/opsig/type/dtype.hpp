// Element types: the built-in ones, and a user's own, which are identified by name.
#pragma once

#include <opsig/base/text.hpp>

namespace opsig::inline v2 {

// The families of element types.
enum class dtype_class : std::uint8_t {
  unknown,
  boolean,
  signed_int,
  unsigned_int,
  floating,
  complex,
  quantized,
  string,
  other
};

class dtype;

namespace detail {

struct dtype_row {
  char name[12];
  dtype_class category;
  uint8_t bits;
};

// Sets print in this order. Ids are never stored outside a binary.
inline constexpr dtype_row dtype_rows[] = {
    {"?", dtype_class::unknown, 0},           {"bool", dtype_class::boolean, 1},
    {"f16", dtype_class::floating, 16},       {"bf16", dtype_class::floating, 16},
    {"f32", dtype_class::floating, 32},       {"f64", dtype_class::floating, 64},
    {"i8", dtype_class::signed_int, 8},       {"i16", dtype_class::signed_int, 16},
    {"i32", dtype_class::signed_int, 32},     {"i64", dtype_class::signed_int, 64},
    {"u8", dtype_class::unsigned_int, 8},     {"u16", dtype_class::unsigned_int, 16},
    {"u32", dtype_class::unsigned_int, 32},   {"u64", dtype_class::unsigned_int, 64},
    {"c64", dtype_class::complex, 64},        {"c128", dtype_class::complex, 128},
    {"c32", dtype_class::complex, 32},        {"string", dtype_class::string, 0},
    {"i2", dtype_class::signed_int, 2},       {"i4", dtype_class::signed_int, 4},
    {"u1", dtype_class::unsigned_int, 1},     {"u2", dtype_class::unsigned_int, 2},
    {"u4", dtype_class::unsigned_int, 4},     {"f8e4m3fn", dtype_class::floating, 8},
    {"f8e4m3fnuz", dtype_class::floating, 8}, {"f8e5m2", dtype_class::floating, 8},
    {"f8e5m2fnuz", dtype_class::floating, 8}, {"f8e8m0", dtype_class::floating, 8},
    {"f6e2m3", dtype_class::floating, 6},     {"f6e3m2", dtype_class::floating, 6},
    {"f4e2m1", dtype_class::floating, 4},     {"f4e1m2", dtype_class::floating, 4},
    {"hif8", dtype_class::floating, 8},       {"hif4", dtype_class::floating, 4},
    {"qi8", dtype_class::quantized, 8},       {"qi16", dtype_class::quantized, 16},
    {"qi32", dtype_class::quantized, 32},     {"qu8", dtype_class::quantized, 8},
    {"qu16", dtype_class::quantized, 16},     {"resource", dtype_class::other, 0},
    {"variant", dtype_class::other, 0},       {"string_ref", dtype_class::other, 0},
    {"dual", dtype_class::other, 0},          {"dual_sub_i8", dtype_class::other, 0},
    {"dual_sub_u8", dtype_class::other, 0},
};
inline constexpr size_t builtin_dtype_count = sizeof dtype_rows / sizeof(dtype_row);
inline constexpr uint8_t user_dtype_id = 63;

constexpr dtype builtin_dtype(size_t id);
constexpr size_t id_of(const dtype& element);

// 0 where no built-in type has this name. Every declared pattern pays for this loop, so it is kept bare.
constexpr size_t builtin_dtype_id(const char* name, size_t size) {
  if (size >= sizeof dtype_rows[0].name || size < 2) return 0;
  for (size_t id = 1; id != builtin_dtype_count; ++id) {
    const char* row = dtype_rows[id].name;
    if (row[0] == name[0] && row[1] == name[1] && row[size] == 0 && same_bytes(row, name, size)) return id;
  }
  return 0;
}

}  // namespace detail

// The element type of a tensor: a built-in one, or a user's own.
class dtype {
 public:
  // The most characters that the name of a user's type may have.
  static constexpr size_t max_name = 30;

  // The unknown element type, which prints as "?".
  constexpr dtype() = default;

  // A built-in type, or a user's own if the name has a namespace ("acme.posit16"); otherwise unknown.
  static constexpr dtype named(std::string_view name) {
    dtype found = detail::builtin_dtype(detail::builtin_dtype_id(name.data(), name.size()));
    if (!found && name.size() <= max_name && detail::segment_count(name.data(), name.size()) > 1) {
      found.id_ = detail::user_dtype_id;
      for (const char c : name) found.name_[found.name_size_++] = c;
    }
    return found;
  }

  // A user's own type that stores `block` elements in `bits`. Unknown unless both are 1 to 65,535. The name alone
  // identifies the type: a tensor's type keeps only that, and a set keeps the sizes for patterns to read.
  static constexpr dtype named(std::string_view name, int bits, int block = 1) {
    dtype found = named(name);
    if (found.id_ != detail::user_dtype_id || bits < 1 || bits > UINT16_MAX || block < 1 || block > UINT16_MAX)
      return {};
    found.bits_ = static_cast<std::uint16_t>(bits);
    found.block_ = static_cast<std::uint16_t>(block);
    return found;
  }

  // Whether it is known.
  constexpr explicit operator bool() const { return id_ != 0; }
  // The name as text spells it. A user's name is a view of this object.
  [[nodiscard]] constexpr std::string_view name() const OPSIG_DETAIL_VIEWED {
    return is_builtin() || id_ == 0 ? detail::dtype_rows[id_].name : std::string_view(name_, name_size_);
  }
  // Whether it is known, and not a user's own.
  [[nodiscard]] constexpr bool is_builtin() const { return id_ != 0 && id_ != detail::user_dtype_id; }
  // These say which family it is in. Integers are signed or unsigned ones, without `bool`.
  [[nodiscard]] constexpr dtype_class category() const {
    return id_ == detail::user_dtype_id ? dtype_class::other : detail::dtype_rows[id_].category;
  }
  [[nodiscard]] constexpr bool is_float() const { return category() == dtype_class::floating; }
  [[nodiscard]] constexpr bool is_integer() const {
    return category() == dtype_class::signed_int || category() == dtype_class::unsigned_int;
  }
  // The bits of one block. 0 where elements have no fixed width, or opsig does not know it.
  [[nodiscard]] constexpr int bits() const { return is_builtin() ? detail::dtype_rows[id_].bits : bits_; }
  // How many elements are stored together.
  [[nodiscard]] constexpr int block() const { return block_ == 0 ? 1 : block_; }

  // Compares the names.
  friend constexpr bool operator==(const dtype& a, const dtype& b) {
    return a.id_ == b.id_ && (a.id_ != detail::user_dtype_id || a.name() == b.name());
  }
  // Prints the name.
  constexpr void print(text& out) const { out << name(); }

 private:
  friend constexpr dtype detail::builtin_dtype(size_t id);
  friend constexpr size_t detail::id_of(const dtype& element);

  std::uint8_t id_ = 0;
  std::uint8_t name_size_ = 0;
  char name_[max_name]{};
  std::uint16_t bits_ = 0;
  std::uint16_t block_ = 0;
};

constexpr dtype detail::builtin_dtype(size_t id) {
  dtype element;
  element.id_ = static_cast<uint8_t>(id);
  return element;
}
constexpr size_t detail::id_of(const dtype& element) { return element.id_; }

// Each number is a row of dtype_rows, which tests/type/type.cpp holds.
namespace dsl {
// These are the built-in element types.
inline constexpr dtype boolean = detail::builtin_dtype(1);
inline constexpr dtype f16 = detail::builtin_dtype(2);
inline constexpr dtype bf16 = detail::builtin_dtype(3);
inline constexpr dtype f32 = detail::builtin_dtype(4);
inline constexpr dtype f64 = detail::builtin_dtype(5);
inline constexpr dtype i8 = detail::builtin_dtype(6);
inline constexpr dtype i16 = detail::builtin_dtype(7);
inline constexpr dtype i32 = detail::builtin_dtype(8);
inline constexpr dtype i64 = detail::builtin_dtype(9);
inline constexpr dtype u8 = detail::builtin_dtype(10);
inline constexpr dtype u16 = detail::builtin_dtype(11);
inline constexpr dtype u32 = detail::builtin_dtype(12);
inline constexpr dtype u64 = detail::builtin_dtype(13);
inline constexpr dtype c64 = detail::builtin_dtype(14);
inline constexpr dtype c128 = detail::builtin_dtype(15);
inline constexpr dtype c32 = detail::builtin_dtype(16);
inline constexpr dtype string = detail::builtin_dtype(17);
inline constexpr dtype i2 = detail::builtin_dtype(18);
inline constexpr dtype i4 = detail::builtin_dtype(19);
inline constexpr dtype u1 = detail::builtin_dtype(20);
inline constexpr dtype u2 = detail::builtin_dtype(21);
inline constexpr dtype u4 = detail::builtin_dtype(22);
inline constexpr dtype f8e4m3fn = detail::builtin_dtype(23);
inline constexpr dtype f8e4m3fnuz = detail::builtin_dtype(24);
inline constexpr dtype f8e5m2 = detail::builtin_dtype(25);
inline constexpr dtype f8e5m2fnuz = detail::builtin_dtype(26);
inline constexpr dtype f8e8m0 = detail::builtin_dtype(27);
inline constexpr dtype f6e2m3 = detail::builtin_dtype(28);
inline constexpr dtype f6e3m2 = detail::builtin_dtype(29);
inline constexpr dtype f4e2m1 = detail::builtin_dtype(30);
inline constexpr dtype f4e1m2 = detail::builtin_dtype(31);
inline constexpr dtype hif8 = detail::builtin_dtype(32);
inline constexpr dtype hif4 = detail::builtin_dtype(33);
inline constexpr dtype qi8 = detail::builtin_dtype(34);
inline constexpr dtype qi16 = detail::builtin_dtype(35);
inline constexpr dtype qi32 = detail::builtin_dtype(36);
inline constexpr dtype qu8 = detail::builtin_dtype(37);
inline constexpr dtype qu16 = detail::builtin_dtype(38);
inline constexpr dtype resource = detail::builtin_dtype(39);
inline constexpr dtype variant = detail::builtin_dtype(40);
inline constexpr dtype string_ref = detail::builtin_dtype(41);
inline constexpr dtype dual = detail::builtin_dtype(42);
inline constexpr dtype dual_sub_i8 = detail::builtin_dtype(43);
inline constexpr dtype dual_sub_u8 = detail::builtin_dtype(44);
}  // namespace dsl

}  // namespace opsig::inline v2
