// Reading attribute values, wherever they are stored: in a call, or as a default in a signature.
//
// A value is its kind and a payload. An integer's size is its width; a list of integers has a width and the items;
// a list of floats has eight bytes an item; other lists have a count, the end of each item, and each item as a value.
// A map is a list of names and values in turn. A type is its text. The encoding is canonical.
#pragma once

#include <opsig/type/attr_kind.hpp>
#include <opsig/type/parse.hpp>

namespace opsig::inline v2 {

template <class T>
class list;
class attr_view;

namespace detail {

// An integer that does not fit becomes the nearest that does, so that a wild axis or count never wraps into range.
// 64 bits keep their pattern, as a seed or a hash needs.
template <class T>
constexpr T narrowed(int64_t value) {
  if constexpr (std::is_integral_v<T> && sizeof(T) < sizeof value) {
    constexpr int64_t most = (int64_t{1} << (8 * sizeof(T) - (std::is_signed_v<T> ? 1 : 0))) - 1;
    constexpr int64_t least = std::is_signed_v<T> ? -most - 1 : 0;
    if (value < least) return static_cast<T>(least);
    return static_cast<T>(value > most ? most : value);
  } else {
    return static_cast<T>(value);
  }
}

// Where a view that a rule was given notes that it was read as another kind.
struct attr_misread {
  attr_kind read_as;  // unset until that happens
  attr_kind found;
  uint8_t attr;
};

constexpr attr_view decoded(const char* encoding, size_t size);
constexpr std::string_view encoding_of(const attr_view& value);
constexpr attr_view watched(attr_view value, size_t attr, attr_misread& watcher);
}  // namespace detail

// A view of an attribute's value. Valid while the attribute or signature that it came from lives. Read as another kind,
// it gives zero or empty, and in a rule it rejects the call.
class attr_view {
 public:
  // An unset value.
  constexpr attr_view() = default;

  // The kind of the value, or `unset`.
  [[nodiscard]] constexpr attr_kind kind() const {
    return size_ == 0 ? attr_kind::unset : static_cast<attr_kind>(*bytes_);
  }
  // Whether it is set.
  constexpr explicit operator bool() const { return size_ != 0; }
  // The items of a list or the entries of a map.
  [[nodiscard]] constexpr size_t size() const {
    if (kind() == attr_kind::integers) return (size_ - 2) >> OPSIG_DETAIL_TRAILING_ZEROS(detail::load8(bytes_ + 1));
    if (kind() == attr_kind::floats) return (size_ - 1) / 8;
    if (kind() == attr_kind::map) return detail::load32(bytes_ + 1) / 2;
    return is_list(kind()) ? detail::load32(bytes_ + 1) : 0;
  }

  // Reads the value. T is bool, an integer or float type, std::string_view, dtype, type, bytes, tensor, attr_map, or a
  // list of one. std::string and std::vector serve too, and own a copy; so does a type that has an attr_adapter.
  template <detail::adapted T>
  [[nodiscard]] constexpr T as() const {
    return attr_adapter<T>::from(as<typename attr_adapter<T>::stored>());
  }
  template <class T>
  [[nodiscard]] constexpr T as() const {
    constexpr attr_kind wanted = attr_kind_of<T>;
    static_assert(wanted != attr_kind::unset, "opsig: no kind of attribute is read as this C++ type");
    if (kind() != wanted && !detail::converts(kind(), wanted)) [[unlikely]] {
      note_misread(wanted);
      return T{};
    }
    if constexpr (is_list(wanted) && requires(T owner) { owner.push_back(owner.front()); }) {
      T items;
      for (const auto& item : as<list<typename T::value_type>>()) items.push_back(item);
      return items;
    } else if constexpr (is_list(wanted) || wanted == attr_kind::map) {
      return T(*this);
    } else if constexpr (wanted == attr_kind::floating) {
      return static_cast<T>(kind() == wanted ? detail::double_of(detail::load64(bytes_ + 1))
                                             : static_cast<double>(as<int64_t>()));
    } else if constexpr (detail::builtin_integer<T>) {
      return detail::narrowed<T>(detail::load_signed(bytes_ + 1, size_ - 1));
    } else {
      const std::string_view payload(bytes_ + 1, size_ - 1);
      if constexpr (wanted == attr_kind::dtype) {
        return size_ == 2 ? detail::builtin_dtype(detail::load8(bytes_ + 1)) : dtype::named(payload);
      } else if constexpr (wanted == attr_kind::type) {
        return read_type(payload);
      } else if constexpr (wanted == attr_kind::tensor) {
        const size_t type_size = detail::load32(bytes_ + 1);
        return {read_type(payload.substr(4, type_size)), payload.substr(4 + type_size)};
      } else {
        return T{payload};
      }
    }
  }
  // The same, but `fallback` if it is unset.
  template <class T>
  [[nodiscard]] constexpr T value_or(const T& fallback) const {
    return *this ? as<T>() : fallback;
  }

  // Floats compare bit for bit.
  friend constexpr bool operator==(attr_view a, attr_view b) {
    return detail::encoding_of(a) == detail::encoding_of(b);
  }
  // Prints it as program text spells it.
  constexpr void print(text& out) const { detail::once<&attr_view::print_value>(*this, out); }

 private:
  template <class T>
  friend class list;
  friend constexpr attr_view detail::decoded(const char* encoding, size_t size);
  friend constexpr std::string_view detail::encoding_of(const attr_view& value);
  friend constexpr attr_view detail::watched(attr_view value, size_t attr, detail::attr_misread& watcher);
  static constexpr std::uint8_t unwatched = UINT8_MAX;

  constexpr attr_view(const char* encoding, size_t size) : bytes_(encoding), size_(static_cast<std::uint32_t>(size)) {}
  static constexpr type read_type(std::string_view spelling) {
    return detail::once<&detail::read_spelled_type>(spelling);
  }
  // An unset value reads as nothing of any kind, and an empty list as any list.
  constexpr void note_misread(attr_kind wanted) const {
    if (watched_attr_ == unwatched || size_ == 0 || (is_list(wanted) && is_list(kind()) && size() == 0)) return;
    if (watcher_->read_as == attr_kind::unset) *watcher_ = {wanted, kind(), watched_attr_};
  }
  constexpr void print_value(text& out) const;
  constexpr void print_list(text& out) const;

  const char* bytes_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint8_t watched_attr_ = unwatched;
  detail::attr_misread* watcher_ = nullptr;
};

namespace detail {

constexpr attr_view decoded(const char* encoding, size_t size) { return {encoding, size}; }
constexpr std::string_view encoding_of(const attr_view& value) {
  return {value.size_ == 0 ? "" : value.bytes_, value.size_};
}
constexpr attr_view watched(attr_view value, size_t attr, attr_misread& watcher) {
  value.watched_attr_ = static_cast<uint8_t>(attr);
  value.watcher_ = &watcher;
  return value;
}

// For an integer or bool attribute, which are encoded alike; false if it is unset.
OPSIG_DETAIL_INLINE constexpr bool read_integer(const attr_view& value, int64_t& out) {
  const std::string_view encoding = encoding_of(value);
  if (encoding.empty()) return false;
  out = load_signed(encoding.data() + 1, encoding.size() - 1);
  return true;
}

// An item of a list that is not of numbers, or a name or value of a map.
constexpr attr_view nested_item(attr_view container, size_t i) {
  const char* count = detail::encoding_of(container).data() + 1;
  const char* ends = count + 4;
  const size_t begin = i == 0 ? 0 : load32(ends + 4 * (i - 1));
  return detail::decoded(ends + size_t{4} * load32(count) + begin, load32(ends + 4 * i) - begin);
}

}  // namespace detail

// A view of a list attribute. Past the end it gives zero or empty.
template <class T>
class list : public detail::indexed<list<T>> {
 public:
  // The type of an item.
  using value_type = T;

  // An empty list.
  constexpr list() = default;
  // These read it as a list.
  [[nodiscard]] constexpr size_t size() const { return size_; }
  constexpr T operator[](size_t i) const {
    if constexpr (detail::adapted<T>)
      return attr_adapter<T>::from(list<typename attr_adapter<T>::stored>(container_)[i]);
    else
      return plain_item(i);
  }

 private:
  [[nodiscard]] constexpr T plain_item(size_t i) const {
    if (i >= size_) return T{};
    if constexpr (std::is_floating_point_v<T>)
      if (container_.kind() == attr_kind::floats)
        return static_cast<T>(detail::double_of(detail::load64(container_.bytes_ + 1 + 8 * i)));
    if constexpr (detail::builtin_number<T> && !std::is_same_v<T, bool>) {
      const size_t width = detail::load8(container_.bytes_ + 1);
      return detail::narrowed<T>(detail::load_signed(container_.bytes_ + 2 + width * i, width));
    } else {
      return detail::nested_item(container_, i).template as<T>();
    }
  }

  friend class attr_view;
  template <class Other>
  friend class list;
  constexpr explicit list(attr_view container) : container_(container), size_(container.size()) {}

  attr_view container_;
  size_t size_ = 0;
};

// A view of named attributes, in the order in which they were given.
class attr_map : public detail::indexed<attr_map> {
 public:
  // One entry.
  struct value_type {
    // These are its key and its value.
    std::string_view name;
    attr_view value;
  };

  // An empty map.
  constexpr attr_map() = default;
  // These read it as a list of entries.
  [[nodiscard]] constexpr size_t size() const { return container_.size(); }
  constexpr value_type operator[](size_t i) const {
    return i < size() ? value_type{detail::nested_item(container_, 2 * i).as<std::string_view>(),
                                   detail::nested_item(container_, 2 * i + 1)}
                      : value_type{};
  }
  // Unset where there is no such entry.
  [[nodiscard]] constexpr attr_view find(std::string_view name) const {
    for (const value_type entry : *this)
      if (entry.name == name) return entry.value;
    return {};
  }

 private:
  friend class attr_view;
  constexpr explicit attr_map(attr_view container) : container_(container) {}

  attr_view container_;
};

constexpr void attr_view::print_list(text& out) const {
  // Only the kind tells one empty list from another.
  if (size() == 0 && kind() != attr_kind::integers) out << kind_name(kind()).view();
  out << '[';
  if (kind() == attr_kind::integers) {
    detail::print_each(out, as<list<int64_t>>());
  } else if (kind() == attr_kind::floats) {
    detail::print_each(out, as<list<double>>());
  } else {
    for (size_t i = 0; i < size(); ++i) out << (i == 0 ? "" : ", ") << detail::nested_item(*this, i);
  }
  out << ']';
}

constexpr void attr_view::print_value(text& out) const {
  switch (kind()) {
    case attr_kind::unset:
      out << "unset";
      break;
    case attr_kind::boolean:
      out << as<bool>();
      break;
    case attr_kind::integer:
      out << as<int64_t>();
      break;
    case attr_kind::floating:
      out << as<double>();
      break;
    case attr_kind::string:
      out << detail::quoted{as<std::string_view>()};
      break;
    case attr_kind::dtype:
      if (as<dtype>())
        out << as<dtype>();
      else
        out << "dtype(?)";
      break;
    case attr_kind::type:
      out << detail::encoding_of(*this).substr(1);
      break;
    case attr_kind::bytes:
      out << 'b' << detail::quoted{as<bytes>().data};
      break;
    case attr_kind::tensor:
      out << "tensor(" << as<tensor>().type << ", b" << detail::quoted{as<tensor>().data} << ')';
      break;
    case attr_kind::map: {
      detail::separator comma;
      out << '{';
      for (const auto [name, value] : as<attr_map>()) {
        out << comma();
        if (detail::is_identifier(name))
          out << name;
        else
          out << detail::quoted{name};
        out << " = " << value;
      }
      out << '}';
      break;
    }
    default:
      print_list(out);
  }
}

}  // namespace opsig::inline v2
