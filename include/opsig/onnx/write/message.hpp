// A protobuf message that is being written. Long parts of the old file stay views of it, so weights are never copied.
#pragma once

#include <bit>
#include <opsig/base/bytes.hpp>
#include <opsig/onnx/decode/wire.hpp>
#include <opsig/onnx/proto.hpp>
#include <protozero/varint.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace opsig::inline v2::onnx::detail::models::writing {

/// One field of a message of the old file.
struct old_field {
  std::uint32_t key;
  std::string_view whole;
  std::string_view content;  ///< of one that has a length

  [[nodiscard]] bool is(std::uint32_t number) const { return key == wire::sized(number); }
};

template <class Visit>
void each_field(std::string_view encoding, const Visit& visit) {
  for (wire::reader from(encoding); !from.empty();) {
    const char* const start = from.position();
    from.next();
    std::string_view content;
    if (from.type() == wire::wire_type::sized) {
      content = from.get_bytes();
    } else {
      from.skip();
    }
    visit(old_field{from.key(), {start, from.position()}, content});
  }
}
template <class Visit>
void each_field(proto::pieces encoding, const Visit& visit) {
  for (const std::string_view piece : encoding) {
    each_field(piece, visit);
  }
}

class message {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  template <class Visit>
  void each_piece(const Visit& visit) const {
    for (const piece& next : pieces_) {
      visit(std::string_view(next.own));
      visit(next.borrowed);
    }
  }

  /// `bytes` are part of the old file, which outlives this.
  void keep(std::string_view bytes) {
    if (bytes.size() < least_borrowed) {
      return append(bytes);
    }
    last_piece().borrowed = bytes;
    size_ += bytes.size();
  }
  void keep(const old_field& field) { keep(field.whole); }

  void add_number(std::uint32_t field, std::int64_t number) {
    append_varint(wire::varint(field));
    append_varint(static_cast<std::uint64_t>(number));
  }
  void add_float(std::uint32_t field, double number) {
    char bytes[sizeof(float)];
    opsig::detail::store(bytes, std::bit_cast<std::uint32_t>(static_cast<float>(number)), sizeof bytes);
    append_varint(wire::fixed32(field));
    append({bytes, sizeof bytes});
  }
  void add_text(std::uint32_t field, std::string_view bytes) {
    append_varint(wire::sized(field));
    append_varint(bytes.size());
    append(bytes);
  }
  void add(std::uint32_t field, const message& inner) {
    append_varint(wire::sized(field));
    append_varint(inner.size());
    for (const piece& next : inner.pieces_) {
      append(next.own);
      keep(next.borrowed);
    }
  }

 private:
  static constexpr std::size_t least_borrowed = 256;

  struct piece {
    std::string own;
    std::string_view borrowed;  ///< follows those
  };

  piece& last_piece() {
    return pieces_.empty() || !pieces_.back().borrowed.empty() ? pieces_.emplace_back() : pieces_.back();
  }
  void append(std::string_view bytes) {
    last_piece().own += bytes;
    size_ += bytes.size();
  }
  void append_varint(std::uint64_t number) {
    char bytes[protozero::max_varint_length];
    append({bytes, static_cast<std::size_t>(protozero::add_varint_to_buffer(bytes, number))});
  }

  std::vector<piece> pieces_;
  std::size_t size_ = 0;
};

/// A message of the old file as it is.
inline message copy_of(proto::pieces encoding) {
  message copy;
  for (const std::string_view piece : encoding) {
    copy.keep(piece);
  }
  return copy;
}

/// A model that cannot be written as it was asked for.
struct write_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace opsig::inline v2::onnx::detail::models::writing
