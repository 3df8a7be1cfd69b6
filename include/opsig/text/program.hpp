// A plain IR, for those who have none. It is a builder, filled by the parser or by hand, and holds invalid programs
// too.
#pragma once

#include <opsig/text/environment.hpp>
#include <opsig/text/groups.hpp>
#include <opsig/text/program_storage.hpp>
#include <opsig/text/source.hpp>
#include <opsig/text/statement.hpp>

namespace opsig {

// It copies what it is given, and only grows. A value used outside its block is a mistake in the caller, and aborts.
class program {
 public:
  using value = value_id;

  class statement_range : public detail::indexed<statement_range> {
   public:
    using value_type = statement;

    statement_range(const program& owner, block_id block) : owner_(&owner), block_(block) {}
    [[nodiscard]] size_t size() const { return owner_->blocks_.at(block_.index).records.size(); }
    statement operator[](size_t i) const { return owner_->view(owner_->blocks_.at(block_.index).records.at(i)); }

   private:
    const program* owner_;
    block_id block_;
  };

  explicit program(const registry_view& ops) : ops_(ops), blocks_(1), open_(1) {}
  program(program&&) noexcept = default;
  program& operator=(program&&) noexcept = default;
  ~program() = default;

  [[nodiscard]] const registry_view& ops() const { return ops_; }
  [[nodiscard]] value_range values() const { return {0, static_cast<std::uint32_t>(values_.size())}; }
  [[nodiscard]] std::string_view name_of(value v) const { return v ? values_.at(v.index).name : ""; }
  // A function, or an extern that has a signature, is of type !func.
  [[nodiscard]] const type& type_of(value v) const { return v ? *values_.at(v.index).type : detail::none_type; }
  [[nodiscard]] location where(value v) const { return expand(values_.at(v.index).place); }
  [[nodiscard]] block_id block_of(value v) const { return values_.at(v.index).block; }

  [[nodiscard]] statement_range statements(block_id block = {}) const { return {*this, block}; }
  [[nodiscard]] value_range parameters(block_id block) const {
    return {blocks_.at(block.index).parameters.first, blocks_.at(block.index).parameters.size};
  }
  [[nodiscard]] array_view<value> returned(block_id block) const { return blocks_.at(block.index).returned.of(uses_); }
  // The outer values that a block uses, in order of definition. A function does not capture itself.
  [[nodiscard]] std::vector<value> captures(block_id block) const {
    std::vector<value> all;
    add_uses(block, blocks_.at(block.index).parameters.first, all);
    std::erase(all, blocks_[block.index].function);
    std::sort(all.begin(), all.end(), [](value a, value b) { return a.index < b.index; });
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }
  // Whether the next statement may use it.
  [[nodiscard]] bool is_in_scope(value v) const {
    return v.index < values_.size() && blocks_[values_[v.index].block.index].is_open;
  }
  // Whether every block has ended and every region has its call.
  [[nodiscard]] bool is_finished() const { return open_.size() == 1 && blocks_[0].waiting.empty(); }

  // An op that the registry knows gets its canonical name. The call takes the regions that ended since the last one.
  value_range add_call(const call_site<value>& site) {
    const detail::extent regions = detail::append_to(regions_, current().waiting);
    current().waiting.clear();
    record& added = add(statement_kind::call, site.where);
    if (site.calls_value && !site.callee) detail::misuse("a call of a value needs that value");
    if (site.calls_value) added.callee = visible(site.callee);
    added.subject = site.calls_value ? &no_subject : subjects_.keep_op(site.name, site.version, ops_, strings_);
    added.operands = keep_operands(site.operands);
    added.attrs = keep_attrs(site.attrs);
    added.regions = regions;
    added.results = {static_cast<std::uint32_t>(values_.size()), static_cast<std::uint32_t>(site.results.size())};
    for (const variable& result : site.results) define(result.name, result.type, result.where);
    keep_groups(added, site);
    return {added.results.first, added.results.size};
  }
  value add_constant(const attribute& content, const variable& result, location where = {}) {
    record& added = add(statement_kind::constant, where);
    added.attrs = {static_cast<std::uint32_t>(attrs_.size()), 1};
    attrs_.push_back({"", content});
    return define_in(added, result.name, result.type, result.where);
  }
  value add_extern(const declaration& declared) { return declare(statement_kind::external, declared); }
  value add_host(const declaration& declared) {
    if (declared.name.empty() ||
        (!blocks_[0].records.empty() && blocks_[0].records.back().kind != statement_kind::host) || !is_finished())
      detail::misuse("host bindings have names and come before all else");
    return declare(statement_kind::host, declared);
  }
  value begin_function(const function_head& head) {
    record& added = add(statement_kind::function, head.where);
    if (head.declares_results) keep_signature(added, {}, head.results);
    added.regions = {static_cast<std::uint32_t>(regions_.size()), 1};
    const value function = define_in(added, head.name, detail::function_type, head.where);
    regions_.push_back(open_block(function));
    return function;
  }
  void begin_region(location /*where*/ = {}) {
    if (current().has_returned) detail::misuse("nothing can follow a return");
    open_block({});
  }
  value add_parameter(const variable& parameter) {
    block_data& block = current();
    if (open_.size() == 1 || !block.records.empty() || !block.waiting.empty())
      detail::misuse("parameters come first in a function or a region");
    ++block.parameters.size;
    return define(parameter.name, parameter.type, parameter.where);
  }
  void add_return(array_view<value> returned, location where = {}) {
    if (open_.size() == 1) detail::misuse("only a function or a region can return");
    current().returned = add(statement_kind::returns, where).operands = keep_operands(returned);
    current().has_returned = true;
  }
  // The captures follow from the statements, so they need not be given.
  void end_block(array_view<value> /*captures*/ = {}) {
    if (open_.size() == 1 || !current().waiting.empty()) detail::misuse("no block is open, or a region has no call");
    const block_id ended = open_.back();
    current().is_open = false;
    open_.pop_back();
    if (!blocks_[ended.index].function) current().waiting.push_back(ended);
  }
  void add_use(std::string_view path, int version = 0, location where = {}) {
    add(statement_kind::use, where).subject = subjects_.keep({strings_.keep(path), version});
  }
  // `comment` is what follows the '#'.
  void add_comment(std::string_view comment, bool trailing = false) {
    while (!comment.empty() && detail::is_blank(comment.back())) comment.remove_suffix(1);
    add(trailing ? statement_kind::trailing_comment : statement_kind::comment, {}).subject =
        subjects_.keep({strings_.keep(comment)});
  }
  void add_blank_line() { add(statement_kind::blank_line, {}); }

 private:
  struct packed_location {
    std::uint32_t file, line, column;
  };
  struct value_data {
    std::string_view name;
    const opsig::type* type;
    block_id block;
    packed_location place;
  };
  // What few statements have.
  struct rare_parts {
    detail::extent input_groups{}, output_groups{}, region_groups{}, parameter_types{}, result_types{};
    bool has_signature = false;
  };
  struct record {
    const detail::subject* subject;
    packed_location place;
    statement_kind kind;
    value callee{};
    std::uint32_t rare = 0;
    detail::extent operands{}, attrs{}, results{}, regions{};
  };
  struct block_data {
    std::vector<record> records;
    std::vector<block_id> waiting;  // regions whose call is yet to come
    detail::extent parameters, returned;
    value function;
    bool is_open = true;
    bool has_returned = false;
  };
  static constexpr detail::subject no_subject{""};

  block_data& current() { return blocks_[open_.back().index]; }
  [[nodiscard]] location expand(packed_location place) const { return {files_[place.file], place.line, place.column}; }
  packed_location pack(const location& where) {
    if (!where.file.empty() && where.file != files_.back()) files_.push_back(strings_.keep(where.file));
    return {where.file.empty() ? 0 : static_cast<std::uint32_t>(files_.size() - 1), where.line, where.column};
  }

  record& add(statement_kind kind, const location& where) {
    if (kind < statement_kind::comment && (current().has_returned || !current().waiting.empty()))
      detail::misuse("nothing can follow a return, and only its call can follow a region");
    return current().records.emplace_back(record{&no_subject, pack(where), kind});
  }
  block_id open_block(value function) {
    open_.push_back({static_cast<std::uint32_t>(blocks_.size())});
    blocks_.emplace_back().parameters.first = static_cast<std::uint32_t>(values_.size());
    current().function = function;
    return open_.back();
  }
  value define(std::string_view name, const type& t, const location& where) {
    values_.push_back({strings_.keep(name), types_.keep(t), open_.back(), pack(where)});
    return {static_cast<std::uint32_t>(values_.size() - 1)};
  }
  value define_in(record& owner, std::string_view name, const type& t, const location& where) {
    owner.results = {static_cast<std::uint32_t>(values_.size()), 1};
    return define(name, t, where);
  }
  value declare(statement_kind kind, const declaration& declared) {
    record& added = add(kind, declared.where);
    if (declared.has_signature) keep_signature(added, declared.parameters, declared.results);
    return define_in(added, declared.name, declared.has_signature ? detail::function_type : declared.type,
                     declared.where);
  }

  [[nodiscard]] value visible(value v) const {
    if (v && !is_in_scope(v)) detail::misuse("this value is not in scope");
    return v;
  }
  detail::extent keep_operands(array_view<value> operands) {
    for (const value operand : operands) (void)visible(operand);
    return detail::append_to(uses_, operands);
  }
  detail::extent keep_attrs(array_view<named_attr> attrs) {
    const detail::extent kept = detail::append_to(attrs_, attrs);
    for (size_t i = kept.first; i < attrs_.size(); ++i) attrs_[i].name = strings_.keep(attrs_[i].name);
    return kept;
  }
  rare_parts& add_rare_parts(record& owner) {
    owner.rare = static_cast<std::uint32_t>(rare_.size());
    return rare_.emplace_back();
  }
  void keep_signature(record& owner, type_range parameters, type_range results) {
    std::vector<type> both;
    detail::append_to(both, parameters);
    detail::append_to(both, results);
    const detail::extent kept = detail::append_to(signatures_, both);
    const auto split = static_cast<std::uint32_t>(parameters.size());
    add_rare_parts(owner) = {.parameter_types = {kept.first, split},
                             .result_types = {kept.first + split, kept.size - split},
                             .has_signature = true};
  }
  // Only the sizes that the counts do not imply.
  void keep_groups(record& owner, const call_site<value>& site) {
    if (site.input_groups.empty() && site.output_groups.empty() && site.region_groups.empty()) return;
    std::vector<std::uint32_t> all;
    const auto keep = [&](field_kind kind, size_t count, array_view<std::uint32_t> sizes) {
      const detail::extent kept = detail::append_to(all, detail::needed_groups(owner.subject->op, kind, count, sizes));
      return detail::extent{kept.first + static_cast<std::uint32_t>(groups_.size()), kept.size};
    };
    add_rare_parts(owner) = {keep(field_kind::input, owner.operands.size, site.input_groups),
                             keep(field_kind::output, owner.results.size, site.output_groups),
                             keep(field_kind::region, owner.regions.size, site.region_groups)};
    detail::append_to(groups_, all);
  }

  [[nodiscard]] statement view(const record& r) const {
    const rare_parts& rare = rare_[r.rare];
    return {.kind = r.kind,
            .name = r.subject->name,
            .version = r.subject->version,
            .op = r.subject->op,
            .callee = r.callee,
            .operands = r.operands.of(uses_),
            .attrs = r.attrs.of(attrs_),
            .results = {r.results.first, r.results.size},
            .regions = r.regions.of(regions_),
            .input_groups = rare.input_groups.of(groups_),
            .output_groups = rare.output_groups.of(groups_),
            .region_groups = rare.region_groups.of(groups_),
            .has_signature = rare.has_signature,
            .parameter_types = rare.parameter_types.of(signatures_),
            .result_types = rare.result_types.of(signatures_),
            .where = expand(r.place)};
  }
  void add_uses(block_id block, std::uint32_t below, std::vector<value>& all) const {
    for (const record& r : blocks_[block.index].records) {
      if (r.callee.index < below) all.push_back(r.callee);
      for (const value operand : r.operands.of(uses_))
        if (operand.index < below) all.push_back(operand);
      for (const block_id inner : r.regions.of(regions_)) add_uses(inner, below, all);
    }
  }

  registry_view ops_;
  std::vector<block_data> blocks_;
  std::vector<block_id> open_;
  std::deque<value_data> values_;
  std::vector<value> uses_;
  std::vector<named_attr> attrs_;
  std::vector<block_id> regions_;
  std::vector<std::uint32_t> groups_;
  std::vector<type> signatures_;
  std::vector<rare_parts> rare_ = std::vector<rare_parts>(1);
  std::vector<std::string_view> files_{""};
  detail::string_pool strings_;
  detail::type_pool types_;
  detail::subject_pool subjects_;
};

}  // namespace opsig
