// What a function given to `.to` builds the right side of a rewrite with.
#pragma once

#include <opsig/rewrite/region_copy.hpp>

namespace opsig::inline v2 {

// What a function reads a match from, and builds the right side with. The first failure is kept, and every member stays
// safe to call after it. A function that gives nothing refuses.
class replacement {
  // It comes first, since Clang cannot evaluate a member template that is defined after its use.
  template <class... Parts>
  constexpr void invalid(const Parts&... parts) {
    maker_.stop(detail::rewriting::fit::invalid, [&] { return to_text(".to is invalid: ", parts...); });
  }

 public:
  // A list of values.
  using values = detail::buffer<value_id, 8>;

  // The library's own.
  constexpr replacement(detail::rewriting::node_maker& maker, const detail::rewriting::rule_view& rule,
                        const detail::rewriting::match& found, rule_context& call, values& given)
      : maker_(maker), rule_(rule), found_(found), call_(call), given_(given) {}

  // The match as a call of the rewrite: its types, attributes and variables, and the facts.
  [[nodiscard]] constexpr rule_context& call() const { return call_; }
  // The object of `rewrite_options::context`, if that is a T; otherwise null.
  template <class T>
  [[nodiscard]] constexpr const T* context() const {
    return maker_.setting.context.object<T>();
  }
  // What `rewrite_options::versions` says of an op's namespace, or 0.
  [[nodiscard]] constexpr int version_for(std::string_view op) const {
    return detail::rewriting::version_for(op, maker_.setting.versions);
  }
  // The rewriter's registry.
  [[nodiscard]] constexpr registry_view ops() const { return maker_.setting.ops; }

  // The values that `.from` bound to an input. One that is absent is false.
  constexpr values inputs(std::string_view name) {
    values all;
    const input_field field = rule_.sig.inputs().find(name);
    if (field && field.index() < rule_.outline->input_count)
      for (const value_id next : found_.input(field.index())) all.push_back(next);
    else
      invalid("the rewrite has no input ", detail::named(name));
    return all;
  }
  // The same for an input that has one value.
  constexpr value_id input(std::string_view name) {
    const values all = inputs(name);
    return all.empty() ? value_id() : all[0];
  }

  // These give the op, the operands and the attributes of the outermost call of `.from`.
  [[nodiscard]] constexpr op_view op() const { return root().op; }
  [[nodiscard]] constexpr values operands() const { return maker_.graph.operands(root()); }
  [[nodiscard]] constexpr array_view<named_attr> attrs() const { return root().attrs; }
  // What it gives, else the default, else unset.
  [[nodiscard]] constexpr attr_view attr(std::string_view name) const { return attr_of(root(), name); }
  // How many regions it has for the op's region of that name.
  [[nodiscard]] constexpr size_t region_count(std::string_view name) const {
    const region_field field = op().regions().find(name);
    const array_view<uint32_t> groups = maker_.graph.groups(root()).regions;
    if (!field) return 0;
    return groups.empty() ? (field.index() < root().regions.size ? 1 : 0) : groups[field.index()];
  }
  // What the rewrite must give values for.
  [[nodiscard]] constexpr array_view<value_id> results() const { return found_.results; }

  // The type of any value, be it old or new.
  [[nodiscard]] constexpr const type& type_of(value_id value) const { return maker_.graph.type_of(value); }
  // Whether a node or the graph's outputs use the value.
  [[nodiscard]] constexpr bool is_used(value_id value) const {
    return value && maker_.graph.values[value.index].use_count != 0;
  }
  // A tensor with its data, or unset unless the value is known to be a constant.
  [[nodiscard]] constexpr attribute constant_of(value_id value) const { return content_of(maker_.graph, value); }

  // A call of an op, by its full name or under a `.use`, at the version that the graph has or else the newest.
  constexpr values add_call(std::string_view name, array_view<value_id> operands, array_view<named_attr> attrs,
                            size_t result_count) {
    return add(find(name), operands, attrs, result_count, false);
  }
  // The same for results that the caller declares, with `?` for those to infer.
  constexpr values add_call(std::string_view name, array_view<value_id> operands, array_view<named_attr> attrs,
                            const type_range& declared) {
    return add(find(name), operands, attrs, declared.size(), false, declared);
  }
  // The same for one result.
  constexpr value_id add_call(std::string_view name, array_view<value_id> operands, array_view<named_attr> attrs = {}) {
    return add_call(name, operands, attrs, 1)[0];
  }
  // From its data, or from the elements of its type if it has no data.
  constexpr value_id add_constant(const tensor& content) { return maker_.add_constant(content.type, content.data); }
  // A scalar or a vector, as `T(0.5)` is in a side's text.
  constexpr value_id add_constant(const dtype& element, const attribute& numbers) {
    return maker_.add_constant(detail::rewriting::constant_type(numbers, element));
  }
  // What is added until `end_region` lies in a new region, which the next call takes. Gives the region's arguments.
  constexpr values begin_region(type_range arguments) {
    return padded(maker_.begin_region(arguments), arguments.size());
  }
  // Ends that region, which yields these values.
  constexpr void end_region(array_view<value_id> yields) { maker_.end_region(yields); }
  // Adds a copy of the calls of a region of the outermost call, on these arguments, and gives what the copy yields.
  constexpr values copy_region(size_t position, array_view<value_id> arguments) {
    const detail::rewriting::id_range regions = root().regions;
    if (position < regions.size && maker_.graph.blocks[regions.first + position].arguments.size == arguments.size())
      return detail::rewriting::region_copy(maker_, regions.first + static_cast<uint32_t>(position), arguments)
          .yields();
    invalid("there is no region ", position, " with ", detail::counted{arguments.size(), "argument"}, " to copy");
    return {};
  }
  // Moves the nodes of a region of the outermost call in front of it, and gives what the region yields.
  constexpr values inline_region(size_t position) {
    const detail::rewriting::id_range regions = root().regions;
    if (position >= regions.size || maker_.graph.blocks[regions.first + position].arguments.size != 0) {
      invalid("there is no region ", position, " without arguments to inline");
      return {};
    }
    maker_.inlined = regions.first + static_cast<uint32_t>(position);
    return maker_.graph.operands(maker_.graph.nodes[maker_.graph.blocks[maker_.inlined].last]);
  }

  // The next results of the replacement.
  constexpr void give(array_view<value_id> results) {
    for (const value_id next : results) given_.push_back(next);
  }
  constexpr void give(value_id result) { given_.push_back(result); }
  // Gives the results of one call, which takes the regions of the outermost call and has as many results.
  constexpr void give_call(const op_view& op, array_view<value_id> operands, array_view<named_attr> attrs = {}) {
    give(add(op, operands, attrs, root().results.size, true));
  }
  // With a reason, for those who ask why the rewrite did not apply.
  template <class... Parts>
  constexpr void refuse(const Parts&... parts) {
    maker_.stop(detail::rewriting::fit::excluded, [&] { return to_text(parts...); });
  }

 private:
  [[nodiscard]] constexpr const detail::rewriting::work_node& root() const { return maker_.graph.nodes[maker_.root]; }

  constexpr op_view find(std::string_view name) {
    text full(name);
    for (std::string_view paths = rule_.view(rule_.outline->uses); !paths.empty() && ops().versions(full).empty();) {
      full = to_text(paths.substr(0, paths.find(' ')), name);
      paths.remove_prefix(paths.find(' ') + 1);
    }
    const int version = version_for(full);
    const lookup found = ops().find(full, version == 0 ? detail::newest_version : version);
    if (found) return *found;
    if (ops().versions(full).empty())
      invalid(found.error().message().view());
    else
      refuse("version ", version, " has no ", full.view());
    return {};
  }

  // There are always `count`; they are absent after a failure.
  constexpr values add(const op_view& op, array_view<value_id> operands, array_view<named_attr> attrs, size_t count,
                       bool is_like_root, const type_range& declared = {}) {
    // The op's own names last, as the caller's may not.
    detail::buffer<named_attr, 4> lasting;
    for (const named_attr& attr : attrs) {
      const attr_field field = op.attrs().find(attr.name);
      if (attr.value) lasting.push_back({field ? field.name() : attr.name, attr.value});
    }
    const bool keeps_groups = is_like_root && op.inputs().size() == root().op.inputs().size();
    const value_range made = maker_.add({op, detail::rewriting::family_of(ops(), op.name()), operands, lasting, count,
                                         keeps_groups ? maker_.graph.groups(root()) : detail::rewriting::call_groups(),
                                         is_like_root, is_like_root, declared});
    return padded(made, count);
  }
  static constexpr values padded(value_range made, size_t count) {
    values all;
    for (size_t i = 0; i != count; ++i) all.push_back(i < made.size() ? made[i] : value_id());
    return all;
  }

  detail::rewriting::node_maker& maker_;
  const detail::rewriting::rule_view& rule_;
  const detail::rewriting::match& found_;
  rule_context& call_;
  values& given_;
};

}  // namespace opsig::inline v2
