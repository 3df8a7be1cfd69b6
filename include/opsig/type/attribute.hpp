// An attribute value that owns its data. attr_view.hpp describes the encoding.
#pragma once

#include <opsig/type/attr_view.hpp>

namespace opsig::inline v2 {

struct named_attr;

namespace detail {

// Whether an attribute that is read as a T still refers to the attribute. A container of copies has push_back.
template <class T>
constexpr bool reads_as_view() {
  constexpr attr_kind kind = attr_kind_of<T>;
  if constexpr (adapted<T>)
    return false;
  else if constexpr (is_list(kind) && requires(T owner) { owner.push_back(owner.front()); })
    return reads_as_view<typename T::value_type>();
  else if constexpr (kind == attr_kind::string)
    return std::is_same_v<std::remove_cv_t<T>, std::string_view>;
  else
    return is_list(kind) || kind == attr_kind::bytes || kind == attr_kind::tensor || kind == attr_kind::map;
}

}  // namespace detail

// A value of any attribute kind, which owns its content.
class attribute {
 public:
  // Unset.
  constexpr attribute() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the buffer
  // A copy of a viewed value.
  constexpr attribute(attr_view other) { put(detail::encoding_of(other)); }
  // From a value of any kind, or a range of such values.
  template <class T>
    requires(attr_kind_of<T> != attr_kind::unset)
  constexpr attribute(const T& value) {
    encode(value);
  }
  template <class T>
    requires(detail::can_be_listed(attr_kind_of<T>))
  constexpr attribute(std::initializer_list<T> items) {
    encode(items);
  }
  template <class = void>  // so that Clang has seen `encode` by the time that it is needed
  constexpr attribute(std::initializer_list<std::initializer_list<int64_t>> items) {
    encode(items);
  }

  // For kinds known only at run time. Unset if `kind` is no list, or an item does not convert to its items' kind.
  static constexpr attribute list_of(attr_kind kind, array_view<attribute> items = {});
  // A map of these entries, in this order.
  static constexpr attribute map_of(array_view<named_attr> entries);
  // The same without braces, which GCC 12 cannot evaluate outside a function: map_of("a"_attr = 1, "b"_attr = 2).
  template <class... Entries>
    requires(std::is_base_of_v<named_attr, Entries> && ...)
  static constexpr attribute map_of(const Entries&... entries) {
    return map_of(array_view<named_attr>{std::initializer_list<named_attr>{entries...}});
  }

  // These give a view, which is valid until the attribute changes or dies.
  [[nodiscard]] constexpr attr_view view() const OPSIG_DETAIL_VIEWED {
    return detail::decoded(bytes_.data(), bytes_.size());
  }
  constexpr operator attr_view() const OPSIG_DETAIL_VIEWED { return view(); }
  // These are as in attr_view.
  constexpr explicit operator bool() const { return !bytes_.empty(); }
  [[nodiscard]] constexpr attr_kind kind() const { return view().kind(); }
  [[nodiscard]] constexpr size_t size() const { return view().size(); }
  template <class T>
  [[nodiscard]] constexpr T as() const {
    return view().as<T>();
  }
  template <class T>
    requires(detail::reads_as_view<T>())
  [[nodiscard]] constexpr T as() const OPSIG_DETAIL_VIEWED {
    return view().as<T>();
  }

  // Compares kinds and contents. Floats compare bit for bit.
  friend constexpr bool operator==(const attribute& a, const attribute& b) { return a.bytes_ == b.bytes_; }
  friend constexpr bool operator==(const attribute& a, attr_view b) { return a.view() == b; }
  // Prints it as program text spells it.
  constexpr void print(text& out) const { view().print(out); }

 private:
  constexpr void put(std::string_view chars) {
    detail::copy_bytes(bytes_.extend(chars.size()), chars.data(), chars.size());
  }
  OPSIG_DETAIL_INLINE constexpr void put(std::uint64_t value, size_t width) {
    detail::store(bytes_.extend(width), value, width);
  }
  constexpr void put_dtype(const dtype& element) {
    if (detail::id_of(element) == detail::user_dtype_id) return put(element.name());
    put(detail::id_of(element), 1);
  }

  // Writes the table of a nested list around `write_item`, which appends a kind and a payload.
  template <class Write>
  constexpr void put_nested(size_t count, Write write_item) {
    put(count, 4);
    const size_t table = bytes_.size();
    bytes_.append_copies(4 * count, '\0');
    for (size_t i = 0; i < count; ++i) {
      write_item(i);
      detail::store(bytes_.data() + table + 4 * i, bytes_.size() - table - 4 * count, 4);
    }
  }

  // A map is stored as a list of names and values in turn.
  template <class Entries>
  constexpr void put_entries(const Entries& entries) {
    put_nested(2 * entries.size(), [&](size_t i) {
      const auto& entry = entries[i / 2];
      if (i % 2 == 0) return encode(entry.name);
      put(detail::encoding_of(entry.value));
    });
  }

  template <detail::adapted T>
  constexpr void encode(const T& value) {
    using made = decltype(attr_adapter<T>::to(value));
    static_assert(std::is_same_v<made, attribute> || attr_kind_of<made> == attr_kind_of<T>,
                  "opsig: an attr_adapter's `to` must give a value of the kind that its `stored` has");
    const attribute stored = attr_adapter<T>::to(value);
    put(detail::encoding_of(stored));
  }
  template <class T>
  constexpr void encode(const T& value) {
    constexpr attr_kind kind = attr_kind_of<T>;
    *bytes_.extend(1) = static_cast<char>(kind);
    if constexpr (detail::builtin_integer<T>) {
      put(static_cast<std::uint64_t>(value), detail::signed_width(static_cast<int64_t>(value)));
    } else if constexpr (kind == attr_kind::floating) {
      put(detail::bits_of(static_cast<double>(value)), 8);
    } else if constexpr (kind == attr_kind::string) {
      put(value);
    } else if constexpr (kind == attr_kind::dtype) {
      put_dtype(value);
    } else if constexpr (kind == attr_kind::type) {
      put(to_text(value));
    } else if constexpr (kind == attr_kind::bytes) {
      put(value.data);
    } else if constexpr (kind == attr_kind::tensor) {
      const text spelling = to_text(value.type);
      put(spelling.size(), 4);
      put(spelling);
      put(value.data);
    } else if constexpr (kind == attr_kind::map) {
      put_entries(value);
    } else {
      encode_items<detail::item_kind(kind)>(value);
    }
  }

  template <class Number, class T>
  static constexpr Number number_in(const T& item) {
    if constexpr (detail::adapted<T>)
      return attribute(item).as<Number>();
    else
      return static_cast<Number>(item);
  }

  template <attr_kind Item, class Range>
  constexpr void encode_items(const Range& items) {
    if constexpr (Item == attr_kind::integer) {
      size_t width = 1;
      for (const auto& item : items)
        if (const size_t needed = detail::signed_width(number_in<int64_t>(item)); needed > width) width = needed;
      put(width, 1);
      for (const auto& item : items) put(static_cast<std::uint64_t>(number_in<int64_t>(item)), width);
    } else if constexpr (Item == attr_kind::floating) {
      for (const auto& item : items) put(detail::bits_of(number_in<double>(item)), 8);
    } else {
      auto next = std::begin(items);
      put_nested(std::size(items), [&](size_t) {
        // The cast reads through the proxies of std::vector<bool>.
        if constexpr (Item == attr_kind::boolean && !detail::adapted<std::remove_cvref_t<decltype(*next)>>)
          encode(static_cast<bool>(*next));
        else
          encode(*next);
        ++next;
      });
    }
  }

  detail::buffer<char, 80> bytes_;
};

// An attribute of a call.
struct named_attr {
  // A view of the name.
  std::string_view name{};
  // An unset value counts as not given.
  attribute value{};

  // Compares the names and the values.
  friend constexpr bool operator==(const named_attr&, const named_attr&) = default;
};

namespace detail {

// As `converts`, and any empty list serves as any other.
constexpr bool serves_as(attr_view value, attr_kind wanted) {
  return converts(value.kind(), wanted) || (is_list(wanted) && is_list(value.kind()) && value.size() == 0);
}

}  // namespace detail

constexpr attribute attribute::list_of(attr_kind kind, array_view<attribute> items) {
  attribute out;
  if (!is_list(kind) || !detail::can_be_listed(detail::item_kind(kind))) return out;
  for (const attribute& item : items)
    if (!detail::serves_as(item, detail::item_kind(kind))) return out;
  if (kind == attr_kind::integers) {
    detail::buffer<int64_t, 16> values;
    for (const attribute& item : items) values.push_back(item.as<int64_t>());
    return array_view<int64_t>(values);
  }
  out.put(static_cast<std::uint64_t>(kind), 1);
  if (kind == attr_kind::floats) {
    for (const attribute& item : items) out.put(detail::bits_of(item.as<double>()), 8);
    return out;
  }
  out.put_nested(items.size(), [&](size_t i) {
    if (kind == attr_kind::byte_strings) return out.encode(items[i].as<bytes>());
    if (kind == attr_kind::integer_lists) return out.encode(items[i].as<list<int64_t>>());
    out.put(detail::encoding_of(items[i]));
  });
  return out;
}

constexpr attribute attribute::map_of(array_view<named_attr> entries) {
  attribute out;
  out.put(static_cast<std::uint64_t>(attr_kind::map), 1);
  out.put_entries(entries);
  return out;
}

}  // namespace opsig::inline v2
