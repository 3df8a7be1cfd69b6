// A declared pattern or expression, as a tree that can be read and printed.
#pragma once

#include <opsig/signature/pattern_printer.hpp>

namespace opsig::inline v2 {

// A declared pattern or condition, as a tree. A small value, valid while the signature's table lives. What a pattern
// does not have reads as empty or zero.
class pattern {
 public:
  // An absent pattern.
  constexpr pattern() = default;
  // The library's own.
  constexpr pattern(detail::record_view record, detail::node root) : record_(record), root_(root), present_(true) {}

  // False for an absent pattern.
  constexpr explicit operator bool() const { return present_; }
  // What the root of the tree is.
  [[nodiscard]] constexpr pattern_kind kind() const { return present_ ? root_.form().kind : pattern_kind::absent; }

  // The operator, function or word that is written with it, such as "+", "min", "if", "each", "len", "*" or "into".
  // It is "[]" for an item of a list attribute.
  [[nodiscard]] constexpr std::string_view keyword() const { return present_ ? root_.form().keyword : ""; }
  // Of a variable, a field, a custom type or an anchor's attribute; the content of a string.
  [[nodiscard]] constexpr std::string_view name() const { return present_ ? detail::name_in(record_, root_) : ""; }
  // These give the content of a pattern of the kind `number`, `floating` or `dtypes`.
  [[nodiscard]] constexpr int64_t number() const { return kind() == pattern_kind::number ? root_.number() : 0; }
  [[nodiscard]] constexpr double floating() const { return kind() == pattern_kind::floating ? root_.floating() : 0; }
  [[nodiscard]] constexpr dtype_set dtypes() const {
    if (kind() != pattern_kind::dtypes) return {};
    return root_.members();
  }
  // False for a tensor without brackets, which has any shape.
  [[nodiscard]] constexpr bool has_shape() const { return kind() == pattern_kind::tensor && root_.has_brackets(); }
  // Whether this item of a shape stands for any number of dimensions: *, ..., *S or *sizes.
  [[nodiscard]] constexpr bool is_run() const { return present_ && root_.is(detail::code_class::run); }

  // These give the children. A part past the end is absent.
  [[nodiscard]] constexpr size_t part_count() const { return present_ ? root_.part_count() : 0; }
  [[nodiscard]] constexpr pattern part(size_t position) const {
    if (position >= part_count()) return {};
    return {record_, root_.part(position)};
  }

  // In the syntax that declarations use, so the text can declare the same thing again.
  constexpr void print(text& out) const {
    if (present_) detail::pattern_printer(out, record_).print(root_);
  }

 private:
  detail::record_view record_{};
  detail::node root_{};
  bool present_ = false;
};

}  // namespace opsig::inline v2
