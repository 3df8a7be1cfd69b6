// A plain IR, for those who have none. It is a builder, filled by the parser or by hand, and holds invalid programs
// too.
#pragma once

#include <opsig/text/program_data.hpp>

namespace opsig::inline v2 {

// A plain IR of blocks, statements and values, as program text describes them. It copies what it is given, and only
// grows. A value used outside its block is a mistake in the caller, and aborts.
class program {
 public:
  // The handle of a value.
  using value = value_id;

  // The statements of one block, in order.
  class statement_range : public detail::indexed<statement_range> {
   public:
    // The type of an item.
    using value_type = statement;

    // The library's own.
    statement_range(const program& owner OPSIG_DETAIL_VIEWED, block_id block)
        : data_(owner.data_.get()), block_(block) {}
    // These read it as a list.
    [[nodiscard]] size_t size() const { return data_->blocks.at(block_.index).records.size(); }
    statement operator[](size_t i) const { return data_->view(data_->blocks.at(block_.index).records.at(i)); }

   private:
    friend class program;
    statement_range(std::shared_ptr<const detail::program_data> shared, block_id block)
        : data_(shared.get()), block_(block), kept_alive_(std::move(shared)) {}

    const detail::program_data* data_;
    block_id block_;
    std::shared_ptr<const detail::program_data> kept_alive_;
  };

  // An empty program. The ops must outlive it.
  explicit program(const registry_view& registry) : data_(std::make_shared<detail::program_data>(registry)) {}
  program(program&&) noexcept = default;
  program& operator=(program&&) noexcept = default;
  ~program() = default;

  // The ops that its calls refer to.
  [[nodiscard]] const registry_view& ops() const& OPSIG_DETAIL_VIEWED { return data_->ops; }
  [[nodiscard]] registry_view ops() const&& { return data_->ops; }
  // Every value, in order of definition.
  [[nodiscard]] value_range values() const { return {0, static_cast<std::uint32_t>(data_->values.size())}; }
  // The name of a value, which may be empty.
  [[nodiscard]] std::string_view name_of(value v) const OPSIG_DETAIL_VIEWED {
    return v ? data_->values.at(v.index).name : "";
  }
  // The type of a value. A function, or an extern that has a signature, is of type !func.
  [[nodiscard]] const type& type_of(value v) const& OPSIG_DETAIL_VIEWED {
    return v ? *data_->values.at(v.index).type : detail::none_type;
  }
  [[nodiscard]] type type_of(value v) const&& { return type_of(v); }
  // Where a value is defined.
  [[nodiscard]] location where(value v) const OPSIG_DETAIL_VIEWED {
    return data_->expand(data_->values.at(v.index).place);
  }
  // The block that defines a value.
  [[nodiscard]] block_id block_of(value v) const { return data_->values.at(v.index).block; }

  // The statements of a block; by default those of the file.
  [[nodiscard]] statement_range statements(block_id block = {}) const& OPSIG_DETAIL_VIEWED { return {*this, block}; }
  // The range of a temporary program keeps its statements alive.
  [[nodiscard]] statement_range statements(block_id block = {}) const&& { return {data_, block}; }
  // The values that a function or a region takes.
  [[nodiscard]] value_range parameters(block_id block) const {
    const detail::extent kept = data_->blocks.at(block.index).parameters;
    return {kept.first, kept.size};
  }
  // The operands of a block's `return`.
  [[nodiscard]] array_view<value> returned(block_id block) const OPSIG_DETAIL_VIEWED {
    return data_->blocks.at(block.index).returned.of(data_->uses);
  }
  // The outer values that a block uses, in order of definition. A function does not capture itself.
  [[nodiscard]] std::vector<value> captures(block_id block) const {
    std::vector<value> all;
    data_->add_uses(block, data_->blocks.at(block.index).parameters.first, all);
    std::erase(all, data_->blocks[block.index].function);
    std::sort(all.begin(), all.end(), [](value a, value b) { return a.index < b.index; });
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }
  // Whether the next statement may use it.
  [[nodiscard]] bool is_in_scope(value v) const { return data_->is_in_scope(v); }
  // Whether every block has ended and every region has its call.
  [[nodiscard]] bool is_finished() const { return is_in_file() && data_->blocks[0].waiting.empty(); }

  // An op that the registry knows gets its canonical name. The call takes the regions that ended since the last one.
  value_range add_call(const call_site<value>& site) {
    detail::program_data& data = *data_;
    const detail::extent regions = detail::append_to(data.all_regions, data.current().waiting);
    data.current().waiting.clear();
    record& added = data.add(statement_kind::call, site.where);
    if (site.calls_value) {
      if (!site.callee) detail::misuse("a call of a value needs that value");
      data.require_in_scope(site.callee);
      added.callee = site.callee;
    } else {
      added.subject = data.subjects.keep_op(site.name, site.version, data.ops, data.strings);
    }
    added.operands = data.keep_operands(site.operands);
    added.attrs = data.keep_attrs(site.attrs);
    added.regions = regions;
    added.results = {static_cast<std::uint32_t>(data.values.size()), static_cast<std::uint32_t>(site.results.size())};
    for (const variable& result : site.results) data.define(result.name, result.type, result.where);
    data.keep_groups(added, site);
    return {added.results.first, added.results.size};
  }
  // These add the other things that a program can hold, as program_builder describes them.
  value add_constant(const attribute& content, const variable& result, location place = {}) {
    record& added = data_->add(statement_kind::constant, place);
    added.attrs = {static_cast<std::uint32_t>(data_->all_attrs.size()), 1};
    data_->all_attrs.push_back({"", content});
    return data_->define_in(added, result.name, result.type, result.where);
  }
  value add_extern(const declaration& declared) { return data_->declare(statement_kind::external, declared); }
  value add_host(const declaration& declared) {
    const std::vector<record>& earlier = data_->blocks[0].records;
    const bool comes_first = is_finished() && (earlier.empty() || earlier.back().kind == statement_kind::host);
    if (declared.name.empty() || !comes_first) detail::misuse("host bindings have names and come before all else");
    return data_->declare(statement_kind::host, declared);
  }
  value begin_function(const function_head& head) {
    record& added = data_->add(statement_kind::function, head.where);
    if (head.declares_results) data_->keep_signature(added, {}, head.results);
    added.regions = {static_cast<std::uint32_t>(data_->all_regions.size()), 1};
    const value function = data_->define_in(added, head.name, detail::function_type, head.where);
    data_->all_regions.push_back(data_->open_block(function));
    return function;
  }
  void begin_region(location /*place*/ = {}) {
    if (data_->current().has_returned) detail::misuse("nothing can follow a return");
    data_->open_block({});
  }
  value add_parameter(const variable& parameter) {
    block_data& block = data_->current();
    if (is_in_file() || !block.records.empty() || !block.waiting.empty())
      detail::misuse("parameters come first in a function or a region");
    ++block.parameters.size;
    return data_->define(parameter.name, parameter.type, parameter.where);
  }
  void add_return(array_view<value> operands, location place = {}) {
    if (is_in_file()) detail::misuse("only a function or a region can return");
    record& added = data_->add(statement_kind::returns, place);
    added.operands = data_->keep_operands(operands);
    data_->current().returned = added.operands;
    data_->current().has_returned = true;
  }
  // Ends a function or a region. The captures follow from the statements, so they need not be given.
  void end_block(array_view<value> /*captures*/ = {}) {
    if (is_in_file() || !data_->current().waiting.empty()) detail::misuse("no block is open, or a region has no call");
    const block_id ended = data_->open_blocks.back();
    data_->current().is_open = false;
    data_->open_blocks.pop_back();
    if (!data_->blocks[ended.index].function) data_->current().waiting.push_back(ended);
  }
  // Adds a `use` statement.
  void add_use(std::string_view path, int version = 0, location place = {}) {
    record& added = data_->add(statement_kind::use, place);
    added.subject = data_->subjects.keep({data_->strings.keep(path), version});
  }
  // Adds a comment, which is what follows the '#'.
  void add_comment(std::string_view comment, bool trailing = false) {
    while (!comment.empty() && detail::is_blank(comment.back())) comment.remove_suffix(1);
    record& added = data_->add(trailing ? statement_kind::trailing_comment : statement_kind::comment, {});
    added.subject = data_->subjects.keep({data_->strings.keep(comment)});
  }
  // Adds a blank line, which only printing sees.
  void add_blank_line() { data_->add(statement_kind::blank_line, {}); }

 private:
  using record = detail::program_data::record;
  using block_data = detail::program_data::block_data;

  [[nodiscard]] bool is_in_file() const { return data_->open_blocks.size() == 1; }

  // Shared only with the ranges that a temporary program gave.
  std::shared_ptr<detail::program_data> data_;
};

}  // namespace opsig::inline v2
