// Sets of element types, and the default rule for promoting two into one.
#pragma once

#include <opsig/type/dtype.hpp>

namespace opsig::inline v2 {

class dtype_set;

namespace detail {

inline constexpr uint64_t every_dtype = ~uint64_t{0};  // users' types too
inline constexpr uint64_t user_dtype_bit = uint64_t{1} << user_dtype_id;
inline constexpr uint64_t unknown_dtype_bit = 1;
inline constexpr uint64_t builtin_dtype_bits = ~(user_dtype_bit | unknown_dtype_bit);

constexpr uint64_t dtypes_of(dtype_class category, int least_bits) {
  uint64_t mask = 0;
  for (size_t id = 1; id < builtin_dtype_count; ++id)
    if (dtype_rows[id].category == category && dtype_rows[id].bits >= least_bits) mask |= uint64_t{1} << id;
  return mask;
}

inline constexpr uint64_t float_mask = dtypes_of(dtype_class::floating, 16);
inline constexpr uint64_t signed_mask = dtypes_of(dtype_class::signed_int, 8);
inline constexpr uint64_t unsigned_mask = dtypes_of(dtype_class::unsigned_int, 8);
inline constexpr uint64_t complex_mask = dtypes_of(dtype_class::complex, 64);

struct named_set_row {
  char name[16];
  uint64_t mask;
};
inline constexpr named_set_row named_sets[] = {
    {"any", every_dtype},
    {"floats", float_mask},
    {"ints", signed_mask | unsigned_mask},
    {"numbers", float_mask | signed_mask | unsigned_mask},
    {"signed_ints", signed_mask},
    {"unsigned_ints", unsigned_mask},
    {"complexes", complex_mask},
};

// A user's type in a set. Unlike a dtype it has no constructor, so an array of them costs constant evaluation nothing.
struct user_type_row {
  char chars[dtype::max_name];
  uint8_t size;
  uint16_t bits;  // 0 if the sizes are not known
  uint16_t block;

  static constexpr user_type_row of(const dtype& element) {
    const std::string_view name = element.name();
    user_type_row row{{},
                      static_cast<uint8_t>(name.size()),
                      static_cast<uint16_t>(element.bits()),
                      static_cast<uint16_t>(element.block())};
    copy_bytes(row.chars, name.data(), name.size());
    return row;
  }
  [[nodiscard]] constexpr std::string_view name() const OPSIG_DETAIL_VIEWED { return {chars, size}; }
  [[nodiscard]] constexpr dtype element() const {
    return bits == 0 ? dtype::named(name()) : dtype::named(name(), bits, block);
  }
};

// "acme.q4(144, 32)", as a pattern writes a member of a set.
constexpr void print_with_sizes(text& out, const dtype& element) {
  out << element;
  if (element.is_builtin() || element.bits() == 0) return;
  out << '(' << element.bits();
  if (element.block() != 1) out << ", " << element.block();
  out << ')';
}

struct set_access;

}  // namespace detail

// A set of element types.
class dtype_set {
 public:
  // A user's own types that one set can name.
  static constexpr size_t max_user_types = 64;

  // The empty set, or that of one type.
  constexpr dtype_set() = default;
  constexpr dtype_set(const dtype& member) { add(member); }

  // Whether it has every type, users' own included.
  [[nodiscard]] constexpr bool is_any() const { return mask_ == detail::every_dtype; }
  // Whether it has no type.
  [[nodiscard]] constexpr bool empty() const { return mask_ == 0 && user_count_ == 0; }
  // Whether it has this type.
  [[nodiscard]] constexpr bool contains(const dtype& element) const {
    if (element && (mask_ >> detail::id_of(element) & 1) != 0) return true;
    return detail::id_of(element) == detail::user_dtype_id && find_user_type(element.name()) != user_count_;
  }
  // The members in canonical order. For `any` they are the built-in types.
  [[nodiscard]] constexpr detail::buffer<dtype, 16> members() const {
    detail::buffer<dtype, 16> all;
    for (size_t id = 1; id < detail::builtin_dtype_count; ++id)
      if ((mask_ >> id & 1) != 0) all.push_back(detail::builtin_dtype(id));
    for (size_t i = 0; i < user_count_; ++i) all.push_back(users_[i].element());
    return all;
  }

  // Adds the members of another set.
  constexpr dtype_set& operator|=(const dtype_set& other) {
    mask_ |= other.mask_;
    if (other.lost_member_) lost_member_ = true;
    for (size_t i = 0; i < other.user_count_; ++i) add_user_type(other.users_[i]);
    return *this;
  }
  // Whether both have the same members.
  friend constexpr bool operator==(const dtype_set& a, const dtype_set& b) {
    return a.mask_ == b.mask_ && (a.is_any() || a.members() == b.members());
  }

  // Prints it as a pattern spells it, such as "f16|f32".
  constexpr void print(text& out) const {
    detail::separator bar("|");
    if (is_any()) {
      out << "any";
    } else {
      for (const dtype& member : members()) detail::print_with_sizes(out << bar(), member);
    }
  }

 private:
  friend struct detail::set_access;
  // The union with one more type.
  friend constexpr dtype_set operator|(dtype_set a, const dtype& b);

  constexpr void add(const dtype& member) {
    const std::uint64_t bit = std::uint64_t{1} << detail::id_of(member);
    if (bit == detail::unknown_dtype_bit)
      lost_member_ = true;
    else if (bit == detail::user_dtype_bit)
      add_user_type(detail::user_type_row::of(member));
    else
      mask_ |= bit;
  }
  [[nodiscard]] constexpr size_t find_user_type(std::string_view name) const {
    const char* const chars = name.data();
    const size_t size = name.size();
    size_t at = 0;
    while (at != user_count_ && (users_[at].size != size || !detail::same_bytes(users_[at].chars, chars, size))) ++at;
    return at;
  }
  // A type may be named once with its sizes and once without.
  constexpr void merge_sizes(detail::user_type_row& kept, const detail::user_type_row& other) {
    if (kept.bits == 0) kept = other;
    if (other.bits != 0 && (kept.bits != other.bits || kept.block != other.block)) lost_member_ = true;
  }
  // Sorted by name, so that equal sets print alike.
  constexpr void add_user_type(const detail::user_type_row& row) {
    if (is_any()) return;
    const size_t known = find_user_type(row.name());
    if (known != user_count_) return merge_sizes(users_[known], row);
    if (user_count_ == max_user_types) {
      lost_member_ = true;
      return;
    }
    size_t at = user_count_++;
    for (; at > 0 && row.name() < users_[at - 1].name(); --at) users_[at] = users_[at - 1];
    users_[at] = row;
  }

  std::uint64_t mask_ = 0;
  std::uint8_t user_count_ = 0;
  bool lost_member_ =
      false;  // one was unknown, did not fit, or came with two sizes; a declaration that uses the set reports it
  detail::user_type_row users_[max_user_types]{};
};

// The union.
constexpr dtype_set operator|(dtype_set a, const dtype_set& b) { return a |= b; }
// The same for the usual case, without making a set of `b`.
constexpr dtype_set operator|(dtype_set a, const dtype& b) {
  a.add(b);
  return a;
}

namespace detail {

struct set_access {
  static constexpr dtype_set make(uint64_t mask) {
    dtype_set set;
    set.mask_ = mask;
    return set;
  }
  static constexpr uint64_t mask(const dtype_set& set) { return set.mask_; }
  static constexpr size_t user_count(const dtype_set& set) { return set.user_count_; }
  static constexpr const user_type_row& user_type(const dtype_set& set OPSIG_DETAIL_VIEWED, size_t i) {
    return set.users_[i];
  }
  // Whether the set has lost a member.
  static constexpr bool lost_member(const dtype_set& set) { return set.lost_member_; }
};

// The smallest built-in type of a class with at least `bits`; unknown if there is none.
constexpr dtype smallest(dtype_class category, int bits) {
  dtype best;
  for (size_t id = 1; id < builtin_dtype_count; ++id) {
    const dtype_row& row = dtype_rows[id];
    if (row.category == category && row.bits >= bits && (!best || row.bits < best.bits())) best = builtin_dtype(id);
  }
  return best;
}

constexpr int promotion_rank(const dtype& element) {
  if (element.category() == dtype_class::boolean) return 1;
  if (element.is_integer()) return 2;
  if (element.is_float() && element.bits() >= 16) return 3;
  return element.category() == dtype_class::complex ? 4 : 0;
}

}  // namespace detail

// The default promotion: bool < integers < floats < complex, and within a class the smallest type that holds both.
// Gives the unknown type where there is none: i64 with u64, floats under 16 bits, strings, a user's types.
constexpr dtype promote(const dtype& a, const dtype& b) {
  if (a == b) return a;
  const int low = detail::promotion_rank(a);
  const int high = detail::promotion_rank(b);
  if (low > high) return promote(b, a);
  if (low == 0) return {};
  const int widest = a.bits() > b.bits() ? a.bits() : b.bits();
  if (a.category() == b.category()) return detail::smallest(a.category(), a.bits() == b.bits() ? widest + 1 : widest);
  if (low == high) {
    const int unsigned_bits = a.category() == dtype_class::unsigned_int ? a.bits() : b.bits();
    return detail::smallest(dtype_class::signed_int, unsigned_bits == widest ? widest + 1 : widest);
  }
  if (!a.is_float()) return b;
  const int needed = a == dsl::bf16 ? 64 : 2 * a.bits();
  return needed > b.bits() ? detail::smallest(dtype_class::complex, needed) : b;
}

namespace dsl {
// Every element type, users' own included.
inline constexpr dtype_set any = detail::set_access::make(detail::every_dtype);
// These are the usual sets, whose members docs/patterns.md lists.
inline constexpr dtype_set floats = detail::set_access::make(detail::float_mask);
inline constexpr dtype_set signed_ints = detail::set_access::make(detail::signed_mask);
inline constexpr dtype_set unsigned_ints = detail::set_access::make(detail::unsigned_mask);
inline constexpr dtype_set ints = signed_ints | unsigned_ints;
inline constexpr dtype_set numbers = floats | ints;
inline constexpr dtype_set complexes = detail::set_access::make(detail::complex_mask);
}  // namespace dsl

}  // namespace opsig::inline v2
