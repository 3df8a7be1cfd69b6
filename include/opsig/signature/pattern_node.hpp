// Reading pattern code. Only this header and code_writer.hpp know where an operand's bytes lie.
#pragma once

#include <opsig/signature/pattern_code.hpp>
#include <opsig/type/dtype_set.hpp>

namespace opsig::detail {

// A size in one byte, and the characters.
constexpr std::string_view name_at(const char* at) { return {at + 1, load8(at)}; }
constexpr const char* past_name(const char* at) { return at + 1 + load8(at); }

inline constexpr size_t opcode_size = 1;
inline constexpr size_t small_mask_size = 2;
inline constexpr size_t large_mask_size = 8;
inline constexpr size_t large_number_size = 8;
// Of a node whose operand is an index, a count or a small number, without its parts.
inline constexpr size_t short_head_size = opcode_size + 1;

// In a set, the name of a user's type may end with a NUL, its bits and its block.
inline constexpr size_t sizes_suffix = 5;

// One node of a pattern's tree.
struct node {
  const char* at;

  [[nodiscard]] constexpr code op() const { return static_cast<code>(*at); }
  [[nodiscard]] constexpr const code_form& form() const { return code_table::rows[static_cast<uint8_t>(*at)]; }
  [[nodiscard]] constexpr bool is(code_class group) const {
    return code_table::rows[static_cast<uint8_t>(*at)].group == group;
  }
  [[nodiscard]] constexpr bool is_element() const { return is(code_class::set) || is(code_class::named_element); }

  [[nodiscard]] constexpr bool is_integer() const {
    return is(code_class::literal) || is(code_class::named_value) || form().kind == pattern_kind::operation;
  }

  // Each of these is for the opcodes that carry such an operand.
  [[nodiscard]] constexpr size_t index() const { return static_cast<uint8_t>(at[opcode_size]); }
  [[nodiscard]] constexpr size_t count() const { return static_cast<uint8_t>(at[opcode_size]); }
  [[nodiscard]] constexpr int64_t small_number() const { return static_cast<uint8_t>(at[opcode_size]); }
  [[nodiscard]] constexpr int64_t number() const {
    return op() == code::small_int ? small_number() : load_signed(at + opcode_size, large_number_size);
  }
  [[nodiscard]] constexpr double floating() const { return double_of(load64(at + opcode_size)); }
  [[nodiscard]] constexpr std::string_view text() const {
    return name_at(at + (form().carries == operand::count_and_text ? short_head_size : opcode_size));
  }

  // The node that follows the operand: the first part, if there is one.
  [[nodiscard]] constexpr node first() const {
    const char* const start = at + opcode_size;
    switch (form().carries) {
      case operand::none:
        return {start};
      case operand::index:
      case operand::small_number:
      case operand::count:
        return {start + 1};
      case operand::small_mask:
        return {start + small_mask_size};
      case operand::large_mask:
        return {start + large_mask_size};
      case operand::large_number:
        return {start + large_number_size};
      case operand::text:
        return {past_name(start)};
      case operand::count_and_text:
        return {past_name(start + 1)};
      case operand::mask_and_names:
        break;
    }
    return {user_name_at(user_count())};
  }
  // The same without a look at the table, where the caller knows that the operand is absent, or is one byte.
  [[nodiscard]] constexpr node past_opcode() const { return {at + opcode_size}; }
  [[nodiscard]] constexpr node past_short_head() const { return {at + short_head_size}; }

  [[nodiscard]] constexpr size_t part_count() const {
    const code_form& row = form();
    const bool counted = row.carries == operand::count || row.carries == operand::count_and_text;
    return counted ? row.parts + count() : row.parts;
  }
  // The node that follows this one and all its parts.
  [[nodiscard]] constexpr node next() const {
    node after = first();
    for (size_t left = part_count(); left != 0; --left) after = after.next();
    return after;
  }
  [[nodiscard]] constexpr node part(size_t position) const {
    node found = first();
    for (; position != 0; --position) found = found.next();
    return found;
  }

  // Of a tensor. Its shape has count() items, if it has brackets.
  [[nodiscard]] constexpr bool has_brackets() const { return op() != code::any_shape; }
  [[nodiscard]] constexpr node element() const { return has_brackets() ? past_short_head() : past_opcode(); }
  [[nodiscard]] constexpr node first_item() const { return past_short_head().next(); }
  // Of an item of a shape.
  [[nodiscard]] constexpr node without_anchor() const { return op() == code::anchor ? past_short_head() : *this; }

  // Of a set: a bit for each built-in member.
  [[nodiscard]] constexpr uint64_t mask() const {
    const code set = op();
    if (set == code::small_set) return load16(at + opcode_size);
    if (set == code::one_dtype) return uint64_t{1} << index();
    if (set == code::large_set || set == code::user_set) return load64(at + opcode_size);
    return every_dtype;
  }
  // A user's own types in a set.
  [[nodiscard]] constexpr size_t user_count() const {
    return op() == code::user_set ? load8(at + opcode_size + large_mask_size) : 0;
  }
  [[nodiscard]] constexpr dtype_set members() const {
    dtype_set all = set_access::make(mask());
    for (size_t i = 0; i != user_count(); ++i) all |= user_type(i);
    return all;
  }
  // The member of that name, with the sizes that the set gives it; unknown if there is none.
  [[nodiscard]] constexpr dtype member_like(const dtype& element) const {
    if (element && (mask() >> id_of(element) & 1) != 0) return element;
    if (op() != code::user_set) return {};
    const std::string_view wanted = element.name();
    const char* name = user_name_at(0);
    for (size_t i = 0; i != user_count(); ++i) {
      if (without_sizes(name_at(name)) == wanted) return user_type(i);
      name = past_name(name);
    }
    return {};
  }
  [[nodiscard]] constexpr bool contains(const dtype& element) const { return static_cast<bool>(member_like(element)); }
  [[nodiscard]] constexpr bool knows_all_sizes() const {
    for (size_t i = 0; i != user_count(); ++i)
      if (!has_sizes(name_at(user_name_at(i)))) return false;
    return op() != code::any_dtype;
  }
  // The member of a set of one; otherwise unknown.
  [[nodiscard]] constexpr dtype only_member() const {
    if (op() == code::one_dtype) return builtin_dtype(index());
    if (user_count() != 1 || mask() != 0) return {};
    return user_type(0);
  }
  [[nodiscard]] constexpr bool is_set_of_one() const {
    return op() == code::one_dtype || (user_count() == 1 && mask() == 0);
  }

 private:
  static constexpr bool has_sizes(std::string_view entry) {
    return entry.size() > sizes_suffix && entry[entry.size() - sizes_suffix] == '\0';
  }
  static constexpr std::string_view without_sizes(std::string_view entry) {
    return {entry.data(), has_sizes(entry) ? entry.size() - sizes_suffix : entry.size()};
  }
  [[nodiscard]] constexpr dtype user_type(size_t position) const {
    const std::string_view entry = name_at(user_name_at(position));
    if (!has_sizes(entry)) return dtype::named(entry);
    const std::string_view name = without_sizes(entry);
    const char* const sizes = name.data() + name.size() + 1;
    return dtype::named(name, static_cast<int>(load16(sizes)), static_cast<int>(load16(sizes + 2)));
  }
  [[nodiscard]] constexpr const char* user_name_at(size_t position) const {
    const char* name = at + opcode_size + large_mask_size + 1;
    for (; position != 0; --position) name = past_name(name);
    return name;
  }
};

}  // namespace opsig::detail
