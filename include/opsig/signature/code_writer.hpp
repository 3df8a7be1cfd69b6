// Writing pattern code into memory that the caller has found large enough.
#pragma once

#include <opsig/signature/pattern_node.hpp>

namespace opsig::detail {

// No set with that many types of a user's own has a longer code.
constexpr size_t most_set_code(size_t user_types) {
  return opcode_size + large_mask_size + 1 + user_types * (1 + dtype::max_name + sizes_suffix);
}

struct code_writer {
  char* at;

  constexpr void put(code op) { *at++ = static_cast<char>(op); }
  // With an index or a count.
  constexpr void put(code op, size_t byte) {
    *at++ = static_cast<char>(op);
    *at++ = static_cast<char>(byte);
  }
  constexpr void put_byte(size_t byte) { *at++ = static_cast<char>(byte); }
  constexpr void put_bytes(const char* bytes, size_t size) {
    copy_bytes(at, bytes, size);
    at += size;
  }
  constexpr void put_text(const char* characters, size_t size) {
    put_byte(size);
    put_bytes(characters, size);
  }

  // `value` is at least 0.
  constexpr void put_number(int64_t value) {
    if (value <= UINT8_MAX) return put(code::small_int, static_cast<size_t>(value));
    put(code::large_int);
    put_integer(static_cast<uint64_t>(value), large_number_size);
  }

  constexpr void put_float(double value) {
    put(code::float_literal);
    put_integer(bits_of(value), large_number_size);
  }

  constexpr void put_set(uint64_t mask) {
    if (mask == every_dtype) return put(code::any_dtype);
    const bool has_one_member = mask != 0 && (mask & (mask - 1)) == 0;
    if (has_one_member) return put(code::one_dtype, static_cast<size_t>(OPSIG_DETAIL_TRAILING_ZEROS(mask)));
    const bool is_small = mask <= UINT16_MAX;
    put(is_small ? code::small_set : code::large_set);
    put_integer(mask, is_small ? small_mask_size : large_mask_size);
  }
  constexpr void put_set(const dtype_set& set) {
    const size_t users = set_access::user_count(set);
    if (users == 0 || set.is_any()) return put_set(set_access::mask(set));
    put(code::user_set);
    put_integer(set_access::mask(set), large_mask_size);
    put_byte(users);
    for (size_t i = 0; i != users; ++i) put_user_type(set_access::user_type(set, i));
  }
  constexpr void put_user_type(const user_type_row& row) {
    put_byte(row.bits == 0 ? row.size : row.size + sizes_suffix);
    put_bytes(row.chars, row.size);
    if (row.bits == 0) return;
    put_byte(0);
    put_integer(row.bits, 2);
    put_integer(row.block, 2);
  }

  // Makes what was written from `first` on the parts of a new node, which then starts there.
  constexpr void wrap(char* first, code op) {
    open_gap(first, opcode_size);
    *first = static_cast<char>(op);
  }
  constexpr void wrap(char* first, code op, size_t byte) {
    open_gap(first, short_head_size);
    code_writer{first}.put(op, byte);
  }
  // Drops the opcode of the last node, which starts at `first` and has no operand, so that its part takes its place.
  constexpr void unwrap(char* first) {
    at -= opcode_size;
    for (; first != at; ++first) *first = first[opcode_size];
  }
  // Moves what was written from `from` on, to make room in front of it.
  constexpr void open_gap(char* from, size_t size) {
    for (char* end = at; end != from; --end) end[size - 1] = end[-1];
    at += size;
  }

  // The lowest `width` bytes.
  constexpr void put_integer(uint64_t value, size_t width) {
    store(at, value, width);
    at += width;
  }
};

}  // namespace opsig::detail
