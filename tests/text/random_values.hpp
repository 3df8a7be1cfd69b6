// Seeded names, types and attributes, awkward ones above all.
#pragma once

#include <deque>
#include <opsig/type/attribute.hpp>
#include <opsig/type/tensor_size.hpp>
#include <random>
#include <string>
#include <vector>

class random_values {
 public:
  explicit random_values(std::uint64_t seed) : bits_(seed) {}

  size_t below(size_t bound) { return bits_() % bound; }
  bool one_in(size_t odds) { return below(odds) == 0; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  // Lasts as long as this object.
  std::string_view bytes() {
    std::string& made = strings_.emplace_back();
    for (size_t i = below(6); i > 0; --i)
      made += one_in(2) ? static_cast<char>(bits_()) : pick({'"', '\\', '#', '\n', '\r', '\0', '%', '0', 'a', ' '});
    return made;
  }
  std::string_view name() {
    if (one_in(3)) return "";
    if (one_in(8)) return bytes();
    return pick({"a", "b", "c", "d", "a.b", "relu", "trunc", "nn.matmul", "return", "none", "raw", "_", "0", "%0", "é",
                 "opsig", "then", "func"});
  }

  opsig::type type() {
    using opsig::type;
    if (!one_in(4)) return type::tensor(opsig::dsl::f32, {2, one_in(3) ? opsig::dim::symbol("N") : 2});
    switch (below(14)) {
      case 0:
        return type::none();
      case 1:
        return type::unranked(element());
      case 2:
        return type::seq(type::tensor(element(), {dim()}));
      case 3:
        return type::custom(bytes(), {this->type(), type::param_of(dim()), type::param_of(bytes())});
      case 4:
        return type::param_of(opsig::dsl::i8);
      case 5:
        return type::tensor(opsig::dsl::i64, {1}).with_values({dim()});
      case 6:
        return type::tensor(opsig::dsl::f32, {}).with_float_values({real()});
      case 7:
        return type::tensor(opsig::dsl::boolean, {});
      case 8:
        return {};
      case 9:
        return type::custom("quant", {type::param_of(element()), type::param_of(real()), type::param_of(dims())});
      case 10:
        return type::custom("list", {type::param_of(dims()), type::param_of(real())});
      default:
        return type::tensor(element(), {dim(), dim()});
    }
  }

  opsig::attribute attribute() {
    const auto kind = static_cast<opsig::attr_kind>(below(10));
    if (kind == opsig::attr_kind::unset || !one_in(3)) return attribute(kind);
    return one_in(8) ? list(opsig::attr_kind::integers) : list(kind);
  }

 private:
  std::int64_t integer() {
    return pick<std::int64_t>({0, 1, -1, 300, INT64_MIN, INT64_MAX, static_cast<std::int64_t>(bits_())});
  }
  double real() {
    constexpr std::uint64_t infinity = 0x7ffULL << 52;
    const auto magnitude = pick<std::uint64_t>({0, 1, infinity, infinity | 1ULL << 51, infinity | bits_(), bits_()});
    return one_in(4) ? 0.1 : opsig::detail::double_of(magnitude | bits_() << 63);
  }
  opsig::dtype element() {
    return pick({opsig::dsl::f32, opsig::dsl::string, opsig::dsl::boolean, opsig::dtype::named("my.own"), {}});
  }
  opsig::dim dim() {
    const opsig::dim symbol = opsig::dim::symbol(one_in(2) ? "N" : bytes());
    return pick<opsig::dim>({3, -1, {}, symbol, (symbol * 3 + 1) / 2, min(symbol, 4), symbol / 0});
  }

  opsig::shape dims() {
    opsig::shape all;
    for (size_t i = below(4); i > 0; --i) all.push_back(dim());
    return all;
  }

  // Text refuses data that does not fit the type.
  opsig::tensor tensor() {
    opsig::tensor made{type(), bytes()};
    if (one_in(2)) made.type = opsig::type::tensor(opsig::dsl::u8, {made.data.size()});
    if (!opsig::detail::data_fits(made)) made.data = "";
    return made;
  }
  opsig::attribute list(opsig::attr_kind item) {
    std::vector<opsig::attribute> items(below(3));
    for (opsig::attribute& next : items) next = attribute(item);
    return opsig::attribute::list_of(opsig::detail::list_kind(item), items);
  }
  opsig::attribute attribute(opsig::attr_kind kind) {
    switch (kind) {
      case opsig::attr_kind::boolean:
        return one_in(2);
      case opsig::attr_kind::integer:
        return integer();
      case opsig::attr_kind::floating:
        return real();
      case opsig::attr_kind::string:
        return bytes();
      case opsig::attr_kind::dtype:
        return element();
      case opsig::attr_kind::type:
        return type();
      case opsig::attr_kind::bytes:
        return opsig::bytes{bytes()};
      case opsig::attr_kind::tensor:
        return tensor();
      case opsig::attr_kind::map: {
        std::vector<opsig::named_attr> entries(below(3));
        for (opsig::named_attr& entry : entries) entry = {name(), attribute()};
        return opsig::attribute::map_of(entries);
      }
      case opsig::attr_kind::integers:
        return list(opsig::attr_kind::integer);
      default:
        return {};
    }
  }

  std::mt19937_64 bits_;
  std::deque<std::string> strings_;
};
