// Stands between the parser, which knows values as slots, and a builder, which has handles of its own.
#pragma once

#include <opsig/base/name_stack.hpp>
#include <opsig/text/builder.hpp>

namespace opsig::detail {

// By itself it builds nothing. A false answer means that the builder has no such thing.
struct sink {
  bool keeps_comments = false;

  constexpr virtual void abandon() {}
  constexpr virtual void add_use(std::string_view /*path*/, int /*version*/, const location& /*where*/) {}
  constexpr virtual void add_comment(std::string_view /*comment*/, bool /*trailing*/) {}
  constexpr virtual void add_blank_line() {}
  // For a name that an error left undefined.
  constexpr virtual void add_placeholder(slot /*at*/) {}
  constexpr virtual bool add_call(const call_site<slot>& /*site*/, slot /*first_result*/) { return true; }
  constexpr virtual bool add_constant(const attribute& /*value*/, const variable& /*result*/, const location& /*where*/,
                                      slot /*at*/) {
    return true;
  }
  constexpr virtual bool add_extern(const declaration& /*declared*/, slot /*at*/) { return true; }
  constexpr virtual bool add_host(const declaration& /*declared*/, slot /*at*/) { return true; }
  constexpr virtual bool begin_function(const function_head& /*head*/, slot /*at*/) { return true; }
  constexpr virtual bool begin_region(const location& /*where*/) { return true; }
  constexpr virtual bool add_parameter(const variable& /*parameter*/, slot /*at*/) { return true; }
  constexpr virtual bool add_return(array_view<slot> /*values*/, const location& /*where*/) { return true; }
  constexpr virtual void end_block(array_view<slot> /*captures*/) {}

 protected:
  ~sink() = default;
};

struct null_sink final : sink {};

template <class Builder>
class builder_sink final : public sink {
  using value = typename Builder::value;
  using values = array_view<value>;

 public:
  constexpr explicit builder_sink(Builder& builder OPSIG_DETAIL_VIEWED) : builder_(builder) {
    keeps_comments = requires { builder.add_comment(std::string_view(), true); };
    if constexpr (requires { builder.absent(); }) absent_ = builder.absent();
  }

  constexpr void abandon() override {
    if constexpr (requires { builder_.abandon(); }) stop();
  }
  constexpr void add_use(std::string_view path, int version, const location& where) override {
    if constexpr (requires { builder_.add_use(path, version, where); })
      if (live_) builder_.add_use(path, version, where);
  }
  constexpr void add_comment(std::string_view comment, bool trailing) override {
    if constexpr (requires { builder_.add_comment(comment, trailing); })
      if (live_) builder_.add_comment(comment, trailing);
  }
  constexpr void add_blank_line() override {
    if constexpr (requires { builder_.add_blank_line(); })
      if (live_) builder_.add_blank_line();
  }
  constexpr void add_placeholder(slot at) override { keep(at, absent_); }

  constexpr bool add_call(const call_site<slot>& site, slot first_result) override {
    if (!live_) return true;
    if constexpr (requires { requires Builder::only_known_ops; })
      if (site.op.name().empty()) return report_missing();
    const call_site<value> own{
        site.name,  site.version, site.op,           site.calls_value,  handle(site.callee), handles(site.operands),
        site.attrs, site.results, site.region_count, site.input_groups, site.output_groups,  site.region_groups,
        site.where};
    auto&& results = builder_.add_call(own);
    for (size_t i = 0; i < site.results.size(); ++i) keep(first_result + i, results[i]);
    return true;
  }
  constexpr bool add_constant(const attribute& content, const variable& result, const location& where,
                              slot at) override {
    if constexpr (requires { builder_.add_constant(content, result, where); }) {
      if (live_) keep(at, builder_.add_constant(content, result, where));
      return true;
    }
    return report_missing();
  }
  constexpr bool add_extern(const declaration& declared, slot at) override {
    if constexpr (requires { builder_.add_extern(declared); }) {
      if (live_) keep(at, builder_.add_extern(declared));
      return true;
    }
    return report_missing();
  }
  constexpr bool add_host(const declaration& declared, slot at) override {
    if constexpr (requires { builder_.add_host(declared); }) {
      if (live_) keep(at, builder_.add_host(declared));
      return true;
    }
    return report_missing();
  }
  constexpr bool begin_function(const function_head& head, slot at) override {
    if constexpr (requires { builder_.begin_function(head); }) {
      if (live_) keep(at, builder_.begin_function(head));
      return true;
    }
    return report_missing();
  }
  constexpr bool begin_region(const location& where) override {
    if constexpr (requires { builder_.begin_region(where); }) {
      if (live_) builder_.begin_region(where);
      return true;
    }
    return report_missing();
  }
  constexpr bool add_parameter(const variable& parameter, slot at) override {
    if constexpr (requires { builder_.add_parameter(parameter); }) {
      if (live_) keep(at, builder_.add_parameter(parameter));
      return true;
    }
    return report_missing();
  }
  constexpr bool add_return(array_view<slot> returned, const location& where) override {
    if constexpr (requires { builder_.add_return(values(), where); }) {
      if (live_) builder_.add_return(handles(returned), where);
      return true;
    }
    return report_missing();
  }
  constexpr void end_block(array_view<slot> captures) override {
    if constexpr (requires { builder_.end_block(values()); })
      if (live_) builder_.end_block(handles(captures));
  }

 private:
  constexpr void stop() {
    if (!live_) return;
    live_ = false;
    if constexpr (requires { builder_.abandon(); }) builder_.abandon();
  }
  // False only the first time, so that one thing is reported missing.
  constexpr bool report_missing() {
    const bool was_live = live_;
    stop();
    return !was_live;
  }
  constexpr void keep(size_t at, const value& made) {
    if (at >= handles_.size()) handles_.extend(at + 1 - handles_.size());
    handles_[at] = made;
  }
  [[nodiscard]] constexpr const value& handle(slot at) const OPSIG_DETAIL_VIEWED {
    return at == no_slot ? absent_ : handles_[at];
  }
  constexpr values handles(array_view<slot> wanted) OPSIG_DETAIL_VIEWED {
    gathered_.clear();
    for (const slot at : wanted) gathered_.push_back(handle(at));
    return {gathered_.data(), gathered_.size()};
  }

  Builder& builder_;
  buffer<value, 8> handles_;
  buffer<value, 8> gathered_;
  value absent_{};
  bool live_ = true;
};

}  // namespace opsig::detail
