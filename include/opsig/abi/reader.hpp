// Reads C structs that another binary filled, and takes none of them on trust.
#pragma once

#include <cstring>
#include <opsig/abi/write_values.hpp>
#include <opsig/type/tensor_size.hpp>

// The size of a struct in the release that added it, whose last member was `member`. Shorter ones are malformed.
#define OPSIG_DETAIL_SIZE_THROUGH(type, member) (offsetof(type, member) + sizeof(decltype(type::member)))

namespace opsig::detail::abi {

template <class Struct>
constexpr size_t first_size = Struct::is_missing_from_the_list_below;

#define OPSIG_DETAIL_FIRST_SIZE(type, member) \
  template <>                                 \
  inline constexpr size_t first_size<type> = OPSIG_DETAIL_SIZE_THROUGH(type, member)
OPSIG_DETAIL_FIRST_SIZE(opsig_value, items);
OPSIG_DETAIL_FIRST_SIZE(opsig_type, dims);
OPSIG_DETAIL_FIRST_SIZE(opsig_diagnostic, note);
OPSIG_DETAIL_FIRST_SIZE(opsig_input, min_count);
OPSIG_DETAIL_FIRST_SIZE(opsig_output, origin);
OPSIG_DETAIL_FIRST_SIZE(opsig_region, min_count);
OPSIG_DETAIL_FIRST_SIZE(opsig_successor, forwards);
OPSIG_DETAIL_FIRST_SIZE(opsig_constraint, text);
OPSIG_DETAIL_FIRST_SIZE(opsig_attr, is_required);
OPSIG_DETAIL_FIRST_SIZE(opsig_type_var, promoted_from);
OPSIG_DETAIL_FIRST_SIZE(opsig_note, value);
OPSIG_DETAIL_FIRST_SIZE(opsig_op, has_rule);
OPSIG_DETAIL_FIRST_SIZE(opsig_alias, to);
OPSIG_DETAIL_FIRST_SIZE(opsig_aliases, items);
OPSIG_DETAIL_FIRST_SIZE(opsig_region_type, results);
OPSIG_DETAIL_FIRST_SIZE(opsig_block_type, arguments);
OPSIG_DETAIL_FIRST_SIZE(opsig_call, region_groups);
OPSIG_DETAIL_FIRST_SIZE(opsig_assumption, right);
OPSIG_DETAIL_FIRST_SIZE(opsig_inference, assumptions);
OPSIG_DETAIL_FIRST_SIZE(opsig_region_entry, carried_from);
OPSIG_DETAIL_FIRST_SIZE(opsig_storage, error);
OPSIG_DETAIL_FIRST_SIZE(opsig_plugin, parse_type);
OPSIG_DETAIL_FIRST_SIZE(opsig_implementation, release);
#undef OPSIG_DETAIL_FIRST_SIZE
#undef OPSIG_DETAIL_SIZE_THROUGH

// Whether it has every member that it has always had.
template <class Struct>
bool is_complete(const Struct* source) {
  return source != nullptr && source->struct_size >= first_size<Struct>;
}

// A copy that has all of today's members. Those that the source lacks are zero, which means what their absence meant.
template <class Struct>
Struct with_all_members(const Struct& source) {
  Struct copy{};
  std::memcpy(&copy, &source, source.struct_size < sizeof copy ? source.struct_size : sizeof copy);
  return copy;
}

// Keeps the first failure, and gives harmless values after it.
class reader {
 public:
  // `malformed` is the code for a struct that breaks the rules of the interface.
  explicit reader(errc malformed) : malformed_(malformed) {}

  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] const diagnostic& error() const OPSIG_DETAIL_VIEWED { return error_; }
  [[nodiscard]] bool is_malformed() const { return !ok_ && error_.code() == malformed_; }
  void fail(const diagnostic& error) {
    if (ok_) error_ = error;
    ok_ = false;
  }
  void blame(std::string_view op) { error_.in_op(op); }
  template <class... Parts>
  void refuse(const Parts&... parts) {
    fail(diagnostic(malformed_, to_text(parts...)));
  }

  std::string_view string(const char* source, std::string_view what) {
    if (source == nullptr) refuse(what, " is null");
    return source == nullptr ? "" : source;
  }
  template <class T>
  array_view<T> array(const T* items, size_t count, std::string_view what) {
    if (count != 0 && items == nullptr) refuse("the count of ", what, " is ", count, ", but their array is null");
    if (count > max_count) refuse("the count of ", what, " is ", count, ", and the limit is ", max_count);
    return ok_ ? array_view<T>(items, count) : array_view<T>();
  }
  template <class Struct>
  bool check(const Struct* source, std::string_view what) {
    if (source == nullptr)
      refuse(what, " is null");
    else if (!is_complete(source))
      refuse("the struct_size of ", what, " is ", source->struct_size, ", not at least ", first_size<Struct>);
    return ok_;
  }
  // Empty unless every item can be read.
  template <class Struct>
  array_view<const Struct*> structs(const Struct* const* items, size_t count, std::string_view what) {
    const array_view<const Struct*> all = array(items, count, what);
    for (const Struct* item : all) {
      if (is_complete(item)) continue;
      check(item, text("one of the ") << what);
      return {};
    }
    return all;
  }

  template <class T>
  T take(const result<T>& parsed) {
    if (parsed) return *parsed;
    fail(parsed.error());
    return {};
  }
  type parsed_type(const char* spelling) {
    const std::string_view source = string(spelling, "a type");
    return ok_ ? take(parse_type(source)) : type();
  }
  dtype parsed_dtype(const char* spelling) {
    const std::string_view name = string(spelling, "an element type");
    if (!ok_ || name == "?") return {};
    scanner in(name, name.size());
    const dtype found = dtype_named(in, name);
    if (in.failed()) fail(in.error());
    return found;
  }

  attribute value(const opsig_value& source, size_t depth = 0) {
    if (source.kind != OPSIG_VT_UNSET && !is_attr_kind(source.kind))
      refuse("a value has the unknown kind ", source.kind);
    if (depth > limits::nesting)
      fail(diagnostic(errc::limit, text("values nest at most ") << limits::nesting << " deep"));
    if (!ok_) return {};
    switch (static_cast<attr_kind>(source.kind)) {
      case attr_kind::unset:
        return {};
      case attr_kind::boolean:
        return source.integer != 0;
      case attr_kind::integer:
        return source.integer;
      case attr_kind::floating:
        return source.real;
      case attr_kind::string:
        return bytes_of(source);
      case attr_kind::dtype:
        return parsed_dtype(source.type);
      case attr_kind::type:
        return parsed_type(source.type);
      case attr_kind::bytes:
        return bytes{bytes_of(source)};
      case attr_kind::tensor:
        return tensor{parsed_type(source.type), bytes_of(source)};
      case attr_kind::map:
        return attribute::map_of(named_values(source.items, source.count, depth + 1));
      case attr_kind::integers:
        return array(source.integers, source.count, "integers");
      case attr_kind::floats:
        return array(source.reals, source.count, "floats");
      default:
        return list_value(source, depth);
    }
  }
  buffer<named_attr, 4> named_values(const opsig_value* const* items, size_t count, size_t depth = 0) {
    buffer<named_attr, 4> all;
    for (const opsig_value* item : structs(items, count, "named values")) {
      all.push_back({string(item->name, "the name of a value"), value(*item, depth)});
      if (ok_) continue;
      error_.in_field(field_kind::attribute, all.back().name);
      break;
    }
    return all;
  }
  // For the attributes of a call. A plugin's defaults are taken as it declared them.
  void check_tensors(array_view<named_attr> attrs) {
    for (const named_attr& attr : attrs) {
      if (!can_hold_tensors(attr.value.kind())) continue;
      diagnostic wrong;
      if (!check_tensor_sizes(attr.value, wrong)) fail(wrong.in_field(field_kind::attribute, attr.name));
    }
  }

 private:
  // Whatever its items, an array of this size fits in one attribute.
  static constexpr size_t max_count = size_t{1} << 27;

  std::string_view bytes_of(const opsig_value& source) {
    const array_view<char> all = array(source.bytes, source.count, "bytes");
    return all.empty() ? "" : std::string_view(all.data(), all.size());
  }
  attribute list_value(const opsig_value& source, size_t depth) {
    buffer<attribute, 4> items;
    for (const opsig_value* item : structs(source.items, source.count, "items"))
      items.push_back(value(*item, depth + 1));
    const auto kind = static_cast<attr_kind>(source.kind);
    attribute joined = attribute::list_of(kind, items);
    if (!joined)
      fail(diagnostic(errc::attribute_kind, text("an item does not belong in a ") << kind_name(kind).view()));
    return joined;
  }

  errc malformed_;
  diagnostic error_;
  bool ok_ = true;
};

}  // namespace opsig::detail::abi
