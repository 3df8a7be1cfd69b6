#include "calls.hpp"

#include <cctype>
#include <opsig/type/parse_attribute.hpp>
#include <optional>
#include <string>
#include <vector>

#include "support/test.hpp"

namespace {

using opsig::dim;
using opsig::type;

template <class T>
std::string spelt(const T& value) {
  return std::string(opsig::to_text(value).view());
}

std::vector<std::string_view> items_of(std::string_view text) {
  std::vector<std::string_view> items;
  while (!text.empty()) {
    text.remove_prefix(text.find_first_not_of(' '));
    items.push_back(text.substr(0, text.find(';')));
    text.remove_prefix(std::min(text.size(), items.back().size() + 1));
  }
  return items;
}

struct written_call {
  opsig::op_view op;
  std::vector<type> operands;
  std::vector<opsig::named_attr> attrs;
  std::size_t result_count = opsig::call::any_count;

  [[nodiscard]] opsig::inference run() const {
    return op.infer(opsig::call{.inputs = operands, .attrs = attrs, .result_count = result_count});
  }
};

// The names of attributes refer to `text`.
std::optional<written_call> read_call(std::string_view text) {
  const std::size_t dash = text.find('-');
  const auto op =
      tested_ops().find("onnx." + std::string(text.substr(0, dash)), std::stoi(std::string(text.substr(dash + 1))));
  if (!op) return {};
  written_call call{*op, {}, {}};
  for (const std::string_view item : items_of(text.substr(text.find(' ')))) {
    if (item.starts_with("->")) {
      call.result_count = static_cast<std::size_t>(std::stoll(std::string(item.substr(2))));
    } else if (const std::size_t equals = item.find(" = "); equals != std::string_view::npos) {
      const auto value = opsig::parse_attribute(item.substr(equals + 3));
      if (!value) return {};
      call.attrs.push_back({item.substr(0, equals), *value});
    } else {
      const auto operand = opsig::parse_type(item);
      if (!operand) return {};
      call.operands.push_back(*operand);
    }
  }
  return call;
}

constexpr std::string_view stand_in = "Hidden";

type bound(const type& symbolic, const dim& value) {
  std::string text = spelt(symbolic);
  for (std::size_t at = 0; (at = text.find(stand_in)) != std::string::npos;)
    text.replace(at, stand_in.size(), "(" + spelt(value) + ")");
  const auto parsed = opsig::parse_type(text);
  if (!parsed) FAIL(text << ": " << spelt(parsed.error()));
  return *parsed;
}

bool assumptions_hold(const opsig::inference& result, const dim& value) {
  for (const opsig::assumption& assumed : result.assumptions()) {
    const type sides = bound(type::tensor(opsig::dsl::i64, {2}).with_values({assumed.left, assumed.right}), value);
    if (compare(sides.value(0), assumed.how, sides.value(1)) == opsig::truth::no) return false;
  }
  return true;
}

// `vague` describes the operand at `position` too, where the stand-in is `value`.
void check_vaguer(written_call call, const opsig::inference& exact, std::size_t position, const type& vague,
                  const dim& value = 0) {
  call.operands[position] = vague;
  call.result_count = exact.size();
  const opsig::inference result = call.run();
  bool sound = static_cast<bool>(result);
  for (std::size_t i = 0; sound && i < exact.size() && assumptions_hold(result, value); ++i)
    sound = compatible(bound(result[i], value), exact[i]);
  if (!sound) FAIL_CHECK("with operand " << position << " as " << spelt(vague) << " it gives " << spelt(result));
}

void check_with_less_known(const written_call& call, const opsig::inference& exact) {
  for (std::size_t position = 0; position < call.operands.size(); ++position) {
    const type& operand = call.operands[position];
    if (!operand.is_tensor()) continue;
    for (const type& vague : {type(), type::unranked(operand.element()), operand.without_values()})
      check_vaguer(call, exact, position, vague);
    for (const dim& mask : {dim(), dim::symbol(stand_in)}) {
      for (std::size_t i = 0; i < operand.rank(); ++i) {
        opsig::shape dims = operand.shape();
        dims.set(i, mask);
        if (operand.dim(i).is_constant()) check_vaguer(call, exact, position, operand.with_shape(dims), operand.dim(i));
      }
      for (std::size_t i = 0; i < operand.values().size(); ++i) {
        opsig::shape values = operand.values();
        values.set(i, mask);
        const std::int64_t value = operand.value(i).value_or(-1);
        if (!mask.is_known() || (value >= 0 && value < 1000))
          check_vaguer(call, exact, position, operand.with_values(values), value);
      }
    }
  }
}

void check_with_extreme_numbers(const std::string& text) {
  for (std::size_t at = text.find(' ') + 1; at < text.size(); ++at) {
    const bool follows_word = std::isalnum(text[at - 1]) != 0 || text[at - 1] == '.' || text[at - 1] == '-';
    if (follows_word || (std::isdigit(text[at]) == 0 && (text[at] != '-' || text[at + 1] == '>'))) continue;
    const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789.", at + 1));
    for (const char* extreme : {"0", "-1", "65", "4294967297", "9223372036854775807", "-9223372036854775808"}) {
      const std::string varied = text.substr(0, at) + extreme + text.substr(end);
      const auto call = read_call(varied);
      if (!call) continue;
      const opsig::inference result = call->run();
      bool orderly = result || result.error().code() != opsig::errc::bad_rule;
      for (const type& each : result) orderly = orderly && each.is_valid();
      if (!orderly) FAIL_CHECK(varied << " gives " << spelt(result));
    }
  }
}

}  // namespace

void check_results(std::initializer_list<example> examples) {
  for (const auto& [text, outcome] : examples) {
    INFO(text);
    const auto call = read_call(text);
    REQUIRE(call);
    const opsig::inference result = call->run();
    std::string found = result ? "" : spelt(result);
    for (const type& each : result) found += (found.empty() ? "" : "; ") + spelt(each);
    CHECK(found == outcome);
    if (result) check_with_less_known(*call, result);
    check_with_extreme_numbers(text);
  }
}

void check_errors(std::initializer_list<example> examples) {
  for (const auto& [text, outcome] : examples) {
    INFO(text);
    const auto call = read_call(text);
    REQUIRE(call);
    const opsig::inference result = call->run();
    CHECK_FALSE(result);
    CHECK_THAT(spelt(result), ContainsSubstring(outcome));
  }
}
