// Typed stubs for the module that the Python package's `init_api` fills.
#include <cmath>
#include <set>
#include <utility>

#include "console.hpp"
#include "export.hpp"
#include "outline.hpp"
#include "python_names.hpp"

namespace opsig::cli {
namespace {

// What goes between quotes.
std::string python_text(std::string_view text) {
  std::string out;
  for (const char c : text) (c == '\\' || c == '"' ? out += '\\' : out) += c;
  return visible(out);
}

// Anything but a plain value is "...", as is usual in stubs.
std::string default_of(attr_view value) {
  const auto word = value.as<std::string_view>();
  if (!value) return "None";
  if (value.kind() == attr_kind::boolean) return value.as<bool>() ? "True" : "False";
  if (value.kind() == attr_kind::integer || (value.kind() == attr_kind::floating && std::isfinite(value.as<double>())))
    return spelt(value);
  if (value.kind() == attr_kind::dtype) return spelt('"', value.as<dtype>(), '"');
  if (value.kind() == attr_kind::string && visible(word) == word) return '"' + python_text(word) + '"';
  return "...";
}

class stub_writer {
 public:
  explicit stub_writer(const std::vector<python_member>& members) {
    collect_names(members);
    for (std::string* module : {&opsig_, &abc_, &builtins_})
      while (names_.contains(*module)) *module += '_';
    write_members(members, "");
  }

  [[nodiscard]] std::string text() const {
    return spelt("# Written by opsig ", OPSIG_VERSION, " from the declarations.\n\n",
                 uses_builtins_ ? "import builtins as " + builtins_ + '\n' : "", "import collections.abc as ", abc_,
                 "\n\nimport opsig as ", opsig_, '\n', body_);
  }

 private:
  void collect_names(const std::vector<python_member>& members) {
    for (const python_member& member : members) {
      names_.insert(member.name);
      collect_names(member.members);
    }
  }

  // An op may be called `int` or `staticmethod`.
  std::string builtin(const std::string& name) {
    if (!names_.contains(name)) return name;
    uses_builtins_ = true;
    return builtins_ + '.' + name;
  }
  [[nodiscard]] std::string sequence(const std::string& item) const { return abc_ + ".Sequence[" + item + ']'; }

  std::string annotation(attr_kind kind) {
    switch (kind) {
      case attr_kind::boolean:
        return builtin("bool");
      case attr_kind::integer:
        return builtin("int");
      case attr_kind::floating:
        return builtin("float");
      case attr_kind::string:
      case attr_kind::dtype:
        return builtin("str");
      case attr_kind::type:
        return opsig_ + ".TypeLike";
      case attr_kind::bytes:
        return builtin("bytes") + " | " + builtin("str");
      case attr_kind::tensor:
        return opsig_ + ".Tensor";
      case attr_kind::map:
        return abc_ + ".Mapping[" + builtin("str") + ", " + opsig_ + ".Attribute]";
      default:
        return sequence(annotation(detail::item_kind(kind)));
    }
  }

  [[nodiscard]] std::string annotation(const region_field& field, const std::string& item, bool has_default) const {
    if (field.is_variadic()) return sequence(item) + (has_default ? " = ()" : "");
    return item + (field.is_optional() ? " | None" : "") + (has_default ? " = None" : "");
  }

  std::vector<std::string> parameters(const signature& op) {
    std::vector<std::string> all = parameter_names(op);
    size_t first_default = op.inputs().size();
    while (first_default > 0 && op.inputs()[first_default - 1].min_count() == 0) --first_default;
    auto next = all.begin();
    for (const input_field field : op.inputs())
      *next++ += ": " + annotation(field, opsig_ + ".Operand", field.index() >= first_default);
    for (const attr_field field : op.attrs())
      *next++ += ": " + annotation(field.kind()) + (field.is_optional() ? " | None" : "") +
                 (field.is_required() ? "" : " = " + default_of(field.default_value()));
    for (const region_field field : op.regions())
      *next++ += ": " + annotation(field, opsig_ + ".RegionLike", field.min_count() == 0);
    const std::string type_like = opsig_ + ".TypeLike";
    for (const successor_field field : op.successors())
      *next++ += ": " + annotation(field, sequence(type_like), field.min_count() == 0);
    all.insert(all.begin() + static_cast<std::ptrdiff_t>(op.inputs().size()), "*");

    all.push_back("result_types: " + type_like + " | " + sequence(type_like) + " | None = None");
    bool has_fixed_count = true;
    for (const output_field field : op.outputs()) has_fixed_count = has_fixed_count && field.is_required();
    if (!has_fixed_count)
      all.push_back("result_count: " + builtin("int") + " | " + sequence(builtin("int")) + " | None = None");
    return all;
  }

  void write_function(const python_member& member, const std::string& indent) {
    const std::string inner = indent + "    ";
    if (!indent.empty()) body_ += indent + '@' + builtin("staticmethod") + '\n';
    body_ += indent + "def " + member.name + "(\n";
    for (const std::string& parameter : parameters(member.op)) body_ += inner + parameter + ",\n";
    body_ += indent + ") -> " + opsig_ + ".Call:\n" + inner + R"(""")";
    const char* start = "";
    for (const std::string& paragraph : {std::string(member.op.doc()), retirement_of(member.op), spelt(member.op)}) {
      if (paragraph.empty()) continue;
      bool is_first_line = *start == '\0';
      body_ += std::exchange(start, "\n");
      each_line(paragraph, [&](std::string_view line) {
        body_ += (is_first_line || line.empty() ? "" : inner) + python_text(line) + '\n';
        is_first_line = false;
      });
    }
    body_ += inner + R"(""")" + '\n';
  }

  void write_members(const std::vector<python_member>& members, const std::string& indent) {
    for (const python_member& member : members) {
      if (!body_.ends_with(":\n")) body_ += '\n';
      if (member.members.empty()) {
        write_function(member, indent);
      } else {
        body_ += indent + "class " + member.name + ":\n";
        write_members(member.members, indent + "    ");
      }
    }
  }

  std::set<std::string> names_;
  std::string opsig_ = "_opsig";
  std::string abc_ = "_abc";
  std::string builtins_ = "_builtins";
  bool uses_builtins_ = false;
  std::string body_;
};

}  // namespace

std::string stub_export(registry_view ops, std::string_view prefix, const trait_filter& filter,
                        std::vector<std::string>& clashes) {
  return stub_writer(python_members(ops, std::string(prefix), filter, clashes)).text();
}

}  // namespace opsig::cli
