// How a program stores its values, blocks and statements.
#pragma once

#include <opsig/text/environment.hpp>
#include <opsig/text/groups.hpp>
#include <opsig/text/program_storage.hpp>
#include <opsig/text/statement.hpp>

namespace opsig::detail {

struct program_data {
  struct packed_location {
    uint32_t file, line, column;
  };
  struct value_data {
    std::string_view name;
    const opsig::type* type;
    block_id block;
    packed_location place;
  };
  // What few statements have.
  struct rare_parts {
    extent input_groups{}, output_groups{}, region_groups{}, parameter_types{}, result_types{};
    bool has_signature = false;
  };
  struct record {
    const detail::subject* subject;
    packed_location place;
    statement_kind kind;
    value_id callee{};
    uint32_t rare = 0;
    extent operands{}, attrs{}, results{}, regions{};
  };
  struct block_data {
    std::vector<record> records;
    std::vector<block_id> waiting;  // regions whose call is yet to come
    extent parameters, returned;
    value_id function;
    bool is_open = true;
    bool has_returned = false;
  };
  static constexpr subject no_subject{""};

  explicit program_data(const registry_view& registry) : ops(registry), blocks(1), open_blocks(1) {}

  [[nodiscard]] bool is_in_scope(value_id v) const {
    return v.index < values.size() && blocks[values[v.index].block.index].is_open;
  }
  block_data& current() OPSIG_DETAIL_VIEWED { return blocks[open_blocks.back().index]; }
  [[nodiscard]] location expand(packed_location place) const { return {files[place.file], place.line, place.column}; }
  packed_location pack(const location& where) {
    if (!where.file.empty() && where.file != files.back()) files.push_back(strings.keep(where.file));
    return {where.file.empty() ? 0 : static_cast<uint32_t>(files.size() - 1), where.line, where.column};
  }

  record& add(statement_kind kind, const location& where) {
    if (!is_layout(kind) && (current().has_returned || !current().waiting.empty()))
      misuse("nothing can follow a return, and only its call can follow a region");
    return current().records.emplace_back(record{&no_subject, pack(where), kind});
  }
  block_id open_block(value_id function) {
    open_blocks.push_back({static_cast<uint32_t>(blocks.size())});
    blocks.emplace_back().parameters.first = static_cast<uint32_t>(values.size());
    current().function = function;
    return open_blocks.back();
  }
  value_id define(std::string_view name, const type& t, const location& where) {
    values.push_back({strings.keep(name), types.keep(t), open_blocks.back(), pack(where)});
    return {static_cast<uint32_t>(values.size() - 1)};
  }
  value_id define_in(record& owner, std::string_view name, const type& t, const location& where) {
    owner.results = {static_cast<uint32_t>(values.size()), 1};
    return define(name, t, where);
  }
  value_id declare(statement_kind kind, const declaration& declared) {
    record& added = add(kind, declared.where);
    if (declared.has_signature) keep_signature(added, declared.parameters, declared.results);
    return define_in(added, declared.name, declared.has_signature ? function_type : declared.type, declared.where);
  }

  void require_in_scope(value_id v) const {
    if (v && !is_in_scope(v)) misuse("this value is not in scope");
  }
  extent keep_operands(array_view<value_id> operands) {
    for (const value_id operand : operands) require_in_scope(operand);
    return append_to(uses, operands);
  }
  extent keep_attrs(array_view<named_attr> attrs) {
    const extent kept = append_to(all_attrs, attrs);
    for (size_t i = kept.first; i < all_attrs.size(); ++i) all_attrs[i].name = strings.keep(all_attrs[i].name);
    return kept;
  }
  rare_parts& add_rare_parts(record& owner) {
    owner.rare = static_cast<uint32_t>(rares.size());
    return rares.emplace_back();
  }
  void keep_signature(record& owner, type_range parameters, type_range results) {
    std::vector<type> both;
    append_to(both, parameters);
    append_to(both, results);
    const extent kept = append_to(signatures, both);
    const auto split = static_cast<uint32_t>(parameters.size());
    add_rare_parts(owner) = {.parameter_types = {kept.first, split},
                             .result_types = {kept.first + split, kept.size - split},
                             .has_signature = true};
  }
  // Only the sizes that the counts do not imply.
  void keep_groups(record& owner, const call_site<value_id>& site) {
    if (site.input_groups.empty() && site.output_groups.empty() && site.region_groups.empty()) return;
    std::vector<uint32_t> all;
    const auto keep = [&](field_kind kind, size_t count, array_view<uint32_t> sizes) {
      const extent kept = append_to(all, needed_groups(owner.subject->op, kind, count, sizes));
      return extent{kept.first + static_cast<uint32_t>(groups.size()), kept.size};
    };
    add_rare_parts(owner) = {keep(field_kind::input, owner.operands.size, site.input_groups),
                             keep(field_kind::output, owner.results.size, site.output_groups),
                             keep(field_kind::region, owner.regions.size, site.region_groups)};
    append_to(groups, all);
  }

  [[nodiscard]] statement view(const record& r) const {
    const rare_parts& rare = rares[r.rare];
    return {.kind = r.kind,
            .name = r.subject->name,
            .version = r.subject->version,
            .op = r.subject->op,
            .callee = r.callee,
            .operands = r.operands.of(uses),
            .attrs = r.attrs.of(all_attrs),
            .results = {r.results.first, r.results.size},
            .regions = r.regions.of(all_regions),
            .input_groups = rare.input_groups.of(groups),
            .output_groups = rare.output_groups.of(groups),
            .region_groups = rare.region_groups.of(groups),
            .has_signature = rare.has_signature,
            .parameter_types = rare.parameter_types.of(signatures),
            .result_types = rare.result_types.of(signatures),
            .where = expand(r.place)};
  }
  void add_uses(block_id block, uint32_t below, std::vector<value_id>& all) const {
    for (const record& r : blocks[block.index].records) {
      if (r.callee.index < below) all.push_back(r.callee);
      for (const value_id operand : r.operands.of(uses))
        if (operand.index < below) all.push_back(operand);
      for (const block_id inner : r.regions.of(all_regions)) add_uses(inner, below, all);
    }
  }

  registry_view ops;
  std::vector<block_data> blocks;
  std::vector<block_id> open_blocks;
  std::deque<value_data> values;
  std::vector<value_id> uses;
  std::vector<named_attr> all_attrs;
  std::vector<block_id> all_regions;
  std::vector<uint32_t> groups;
  std::vector<type> signatures;
  std::vector<rare_parts> rares = std::vector<rare_parts>(1);
  std::vector<std::string_view> files{""};
  string_pool strings;
  type_pool types;
  subject_pool subjects;
};

}  // namespace opsig::detail
