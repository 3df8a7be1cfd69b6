// A call and its outcome, to and from C structs.
#pragma once

#include <opsig/abi/properties.hpp>
#include <opsig/abi/reader.hpp>
#include <opsig/infer/call_state.hpp>

namespace opsig::detail::abi {

// Owns what a `call` only refers to.
class received_call {
 public:
  received_call(reader& in, const opsig_call& sent) : attrs_(in.named_values(sent.attrs, sent.attr_count)) {
    const opsig_call source = with_all_members(sent);
    const auto regions = in.structs(source.regions, source.region_count, "regions");
    const auto successors = in.structs(source.successors, source.successor_count, "successors");
    const size_t declared = source.has_result_count != 0 && source.results != nullptr ? source.result_count : 0;
    add_types(in, source.inputs, source.input_count, "inputs");
    add_types(in, source.results, declared, "results");
    for (const opsig_region_type* region : regions) {
      add_types(in, region->arguments, region->argument_count, "a region's arguments");
      add_types(in, region->results, region->result_count, "a region's results");
    }
    for (const opsig_block_type* block : successors)
      add_types(in, block->arguments, block->argument_count, "a block's arguments");
    in.check_tensors(attrs_);
    if (!in.ok()) return;
    size_t used = 0;
    const auto next = [&](size_t count) {
      const type_range taken(types_.data() + used, count);
      used += count;
      return taken;
    };
    call_.inputs = next(source.input_count);
    call_.results = next(declared);
    for (const opsig_region_type* region : regions)
      regions_.push_back({next(region->argument_count), next(region->result_count)});
    for (const opsig_block_type* block : successors) successors_.push_back(next(block->argument_count));
    properties_ = {source.has_property, source.user};
    call_.attrs = attrs_;
    call_.regions = regions_;
    call_.successors = successors_;
    call_.context = context_;
    if (source.has_result_count != 0) call_.result_count = source.result_count;
    call_.input_groups = in.array(source.input_groups, source.input_group_count, "input groups");
    call_.output_groups = in.array(source.output_groups, source.output_group_count, "output groups");
    call_.region_groups = in.array(source.region_groups, source.region_group_count, "region groups");
  }
  received_call(const received_call&) = delete;
  received_call& operator=(const received_call&) = delete;

  [[nodiscard]] const call& get() const OPSIG_DETAIL_VIEWED { return call_; }

 private:
  void add_types(reader& in, const char* const* spellings, size_t count, std::string_view what) {
    for (const char* spelling : in.array(spellings, count, what))
      types_.push_back(spelling == nullptr ? type::none() : in.parsed_type(spelling));
  }

  buffer<named_attr, 4> attrs_;
  buffer<type, 8> types_;
  buffer<region_type, 2> regions_;
  buffer<type_range, 2> successors_;
  caller_properties properties_;
  call_context<caller_properties> context_{properties_};
  call call_;
};

inline const char* write_spelling(writer& out, const type& source) { return out.printed(source); }

inline const opsig_region_type* write_region_type(writer& out, const region_type& region) {
  auto made = sized<opsig_region_type>();
  made.arguments = out.each(made.argument_count, region.arguments, write_spelling);
  made.results = out.each(made.result_count, region.results, write_spelling);
  return out.object(made);
}

inline const opsig_block_type* write_block_type(writer& out, const type_range& arguments) {
  auto made = sized<opsig_block_type>();
  made.arguments = out.each(made.argument_count, arguments, write_spelling);
  return out.object(made);
}

// All but its context, which is the business of a property_server.
inline opsig_call write_call(writer& out, const call& source) {
  const auto copy = [](writer&, uint32_t size) { return size; };
  auto made = sized<opsig_call>();
  made.results = out.each(made.result_count, source.results, write_spelling);
  made.has_result_count = !source.results.empty() || source.result_count != call::any_count ? 1 : 0;
  if (source.results.empty() && made.has_result_count != 0) made.result_count = source.result_count;
  made.inputs = out.each(made.input_count, source.inputs, write_spelling);
  made.attrs = out.each(made.attr_count, source.attrs, write_named_value);
  made.regions = out.each(made.region_count, source.regions, write_region_type);
  made.input_groups = out.each(made.input_group_count, source.input_groups, copy);
  made.output_groups = out.each(made.output_group_count, source.output_groups, copy);
  made.region_groups = out.each(made.region_group_count, source.region_groups, copy);
  made.successors = out.each(made.successor_count, source.successors, write_block_type);
  return made;
}

inline const opsig_assumption* write_assumption(writer& out, const assumption& assumed) {
  return out.object(opsig_assumption{sizeof(opsig_assumption), out.printed(assumed.left),
                                     out.string(spelling(assumed.how)), out.printed(assumed.right)});
}

inline const opsig_inference* write_inference(writer& out, const call_state& done) {
  const layout& starts = done.output_starts;
  auto made = sized<opsig_inference>();
  made.results = out.each(made.result_count, done.results, write_type);
  made.output_group_count = starts.empty() ? 0 : starts.size() - 1;
  made.output_groups = out.array(made.output_group_count, [&](size_t i) { return starts[i + 1] - starts[i]; });
  made.assumptions = out.each(made.assumption_count, done.assumed, write_assumption);
  return out.object(made);
}

}  // namespace opsig::detail::abi
