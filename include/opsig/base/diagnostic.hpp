// What went wrong, as a value. Codes are stable: docs/diagnostics.md lists them.
#pragma once

#include <opsig/base/text.hpp>

namespace opsig::inline v2 {

// The cause of a diagnostic. docs/diagnostics.md explains each.
enum class errc : std::uint8_t {
  syntax = 1,
  limit,
  bad_declaration,
  collision,
  unknown_op,
  unknown_version,
  operand_count,
  result_count,
  region_count,
  unknown_attribute,
  duplicate_attribute,
  missing_attribute,
  attribute_kind,
  attribute_value,
  malformed_type,
  type_mismatch,
  rank_mismatch,
  dimension_mismatch,
  bad_axis,
  condition_failed,
  overflow,
  division_by_zero,
  negative_dimension,
  missing_result_type,
  rejected,
  bad_rule,
  unknown_name,
  redefinition,
  bad_encoding,
  bad_file,
  bad_plugin,
  execution_failed,
  missing_property,
  successor_count,
};

namespace detail {
inline constexpr char code_names[][20] = {"ok",
                                          "syntax",
                                          "limit",
                                          "bad_declaration",
                                          "collision",
                                          "unknown_op",
                                          "unknown_version",
                                          "operand_count",
                                          "result_count",
                                          "region_count",
                                          "unknown_attribute",
                                          "duplicate_attribute",
                                          "missing_attribute",
                                          "attribute_kind",
                                          "attribute_value",
                                          "malformed_type",
                                          "type_mismatch",
                                          "rank_mismatch",
                                          "dimension_mismatch",
                                          "bad_axis",
                                          "condition_failed",
                                          "overflow",
                                          "division_by_zero",
                                          "negative_dimension",
                                          "missing_result_type",
                                          "rejected",
                                          "bad_rule",
                                          "unknown_name",
                                          "redefinition",
                                          "bad_encoding",
                                          "bad_file",
                                          "bad_plugin",
                                          "execution_failed",
                                          "missing_property",
                                          "successor_count"};
static_assert(sizeof code_names / sizeof code_names[0] == size_t(errc::successor_count) + 1, "one name for each code");
}  // namespace detail

// The enumerator's name, such as "type_mismatch".
constexpr std::string_view code_name(errc code) {
  const auto index = static_cast<size_t>(code);
  return index < sizeof detail::code_names / sizeof detail::code_names[0] ? detail::code_names[index] : "?";
}

// A place in a source file. Lines and columns count from 1; 0 is "not known".
struct location {
  // These are its parts. The file's name is only a view.
  std::string_view file{};
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  // As a default argument, this is the caller's place.
  static constexpr location current(const char* file = OPSIG_DETAIL_CALLER_FILE(),
                                    std::uint32_t line = OPSIG_DETAIL_CALLER_LINE()) {
    return {file, line, 0};
  }

  // Whether anything is known of the place.
  constexpr explicit operator bool() const { return !file.empty() || line != 0; }
  // Compares all three parts.
  friend constexpr bool operator==(const location&, const location&) = default;

  // Prints "file:line:column", without the parts that are not known.
  constexpr void print(text& out) const {
    out << file;
    if (line != 0) out << (file.empty() ? "" : ":") << line;
    if (line != 0 && column != 0) out << ':' << column;
  }
};

// The kinds of named things that an op declares.
enum class field_kind : std::uint8_t { type_var, input, attribute, output, region, successor };

// The word for a kind of field, as messages spell it.
constexpr std::string_view kind_name(field_kind kind) {
  switch (kind) {
    case field_kind::type_var:
      return "type variable";
    case field_kind::input:
      return "input";
    case field_kind::attribute:
      return "attribute";
    case field_kind::output:
      return "output";
    case field_kind::successor:
      return "successor";
    case field_kind::region:
      break;
  }
  return "region";
}

// An error as a value, which owns its parts. Prints as "file:line: op: input 'x': expected A, found B; note", without
// the parts that it lacks.
class diagnostic {
 public:
  // One that has no parts.
  constexpr diagnostic() noexcept {}  // NOLINT(modernize-use-equals-default): "= default" would zero the buffer
  // One with a cause, and perhaps a sentence about it.
  OPSIG_DETAIL_NOINLINE constexpr explicit diagnostic(errc code, std::string_view note = "") : code_(code) {
    set(note_part, note);
  }

  // The cause, which is stable across releases.
  [[nodiscard]] constexpr errc code() const { return code_; }
  // These give the parts of the message. A part that it lacks is empty.
  [[nodiscard]] constexpr std::string_view op() const OPSIG_DETAIL_VIEWED { return get(op_part); }
  [[nodiscard]] constexpr std::string_view field() const OPSIG_DETAIL_VIEWED { return get(field_part); }
  [[nodiscard]] constexpr opsig::field_kind field_kind() const { return kind_; }
  [[nodiscard]] constexpr std::string_view expected() const OPSIG_DETAIL_VIEWED { return get(expected_part); }
  [[nodiscard]] constexpr std::string_view found() const OPSIG_DETAIL_VIEWED { return get(found_part); }
  [[nodiscard]] constexpr std::string_view note() const OPSIG_DETAIL_VIEWED { return get(note_part); }
  [[nodiscard]] constexpr location where() const OPSIG_DETAIL_VIEWED { return {get(file_part), line_, column_}; }

  // These set parts of the message, and return the diagnostic for chaining. They copy their arguments.
  constexpr diagnostic& in_op(std::string_view name) OPSIG_DETAIL_VIEWED { return set(op_part, name); }
  constexpr diagnostic& in_field(opsig::field_kind kind, std::string_view name) OPSIG_DETAIL_VIEWED {
    kind_ = kind;
    return set(field_part, name);
  }
  constexpr diagnostic& mismatch(std::string_view wanted, std::string_view got) OPSIG_DETAIL_VIEWED {
    return set(expected_part, wanted).set(found_part, got);
  }
  constexpr diagnostic& noting(std::string_view advice) OPSIG_DETAIL_VIEWED { return set(note_part, advice); }
  constexpr diagnostic& at(location place) OPSIG_DETAIL_VIEWED {
    line_ = place.line;
    column_ = place.column;
    return set(file_part, place.file);
  }

  // The sentence without the location.
  [[nodiscard]] constexpr text message() const {
    text out;
    detail::once<&diagnostic::describe>(*this, out, location());
    return out;
  }
  // Prints the location and the sentence.
  constexpr void print(text& out) const { detail::once<&diagnostic::describe>(*this, out, where()); }

 private:
  enum part : std::uint8_t { file_part, op_part, field_part, expected_part, found_part, note_part, part_count };

  [[nodiscard]] constexpr std::string_view get(part which) const {
    const size_t begin = which == 0 ? 0 : ends_[which - 1];
    return {chars_.data() + begin, ends_[which] - begin};
  }
  constexpr void describe(text& out, location place) const {
    if (place) out << place << ": ";
    if (!op().empty()) out << op() << ": ";
    if (!field().empty()) out << kind_name(kind_) << ' ' << detail::named(field()) << ": ";
    if (!expected().empty()) out << "expected " << expected() << ", found " << found() << (note().empty() ? "" : "; ");
    out << note();
  }
  constexpr diagnostic& set(part which, std::string_view value) {
    return detail::once<&diagnostic::write>(*this, which, value);
  }
  OPSIG_DETAIL_COLD constexpr diagnostic& write(part which, std::string_view value) {
    if (value.empty() && get(which).empty()) return *this;
    const text copy(value);  // `value` may be one of our own parts
    const size_t old_size = get(which).size();
    const size_t begin = ends_[which] - old_size;
    chars_.erase(begin, old_size);
    detail::copy_bytes(chars_.open(begin, copy.size()), copy.view().data(), copy.size());
    for (size_t i = which; i < part_count; ++i)
      ends_[i] = static_cast<std::uint32_t>(ends_[i] - old_size + copy.size());
    return *this;
  }

  errc code_{};
  opsig::field_kind kind_{};
  std::uint32_t line_ = 0;
  std::uint32_t column_ = 0;
  std::uint32_t ends_[part_count]{};
  detail::buffer<char, 328> chars_;
};

}  // namespace opsig::inline v2
