// How the printer refers to values: by name, as a numbered temporary, or by writing their call in their place.
#pragma once

#include <opsig/text/line_writer.hpp>
#include <opsig/text/program.hpp>
#include <string>

namespace opsig::detail {

class value_printer {
 public:
  value_printer(const program& source OPSIG_DETAIL_VIEWED, environment& env OPSIG_DETAIL_VIEWED,
                line_writer& lines OPSIG_DETAIL_VIEWED)
      : program_(source), env_(env), lines_(lines), values_(source.values().size()) {
    count_uses({});
  }

  [[nodiscard]] slot slot_of(value_id v) const { return v ? values_[v.index].at : no_slot; }
  void place(value_id v, slot at) { values_[v.index].at = at; }
  void define(value_id v) { place(v, env_.define(key_of(program_.name_of(v)), program_.type_of(v))); }
  [[nodiscard]] bool is_discarded(value_id v) const {
    return values_[v.index].uses == 0 && program_.name_of(v).empty();
  }

  // Temporaries are numbered afresh after each block, so that an edit renumbers few.
  [[nodiscard]] uint32_t next_number() const { return next_number_; }
  void restart_numbers(uint32_t number) { next_number_ = number; }

  void print_definition(text& out, value_id v) {
    if (is_discarded(v)) {
      out << '_';
    } else if (!program_.name_of(v).empty()) {
      out << value_name{program_.name_of(v)};
    } else {
      values_[v.index].number = next_number_;
      out << '%' << next_number_;
      ++next_number_;
    }
  }
  void print_use(text& out, value_id v) {
    if (!v) {
      out << "none";
    } else if (values_[v.index].is_held) {
      values_[v.index].is_held = false;
      out << taken_[next_taken_].call;
      ++next_taken_;
    } else if (program_.name_of(v).empty()) {
      out << '%' << values_[v.index].number;
    } else {
      print_name(out, v);
    }
  }

  // A call can stand in the place of its result only if that keeps the order of calls. So the latest candidates are
  // held back, and a statement takes those that its operands use in the same order. Returns how deep they nest.
  size_t take_held(const statement& user) {
    size_t kept = held_.size();
    for (size_t i = user.operands.size(); i > 0 && kept > 0; --i)
      if (user.operands[i - 1] == held_[kept - 1].value) --kept;
    size_t depth = 0;
    taken_.clear();
    next_taken_ = 0;
    for (size_t i = kept; i < held_.size(); ++i) {
      depth = (std::max)(depth, held_[i].depth);
      taken_.push_back(std::move(held_[i]));
    }
    held_.resize(kept);
    const auto is_held = [&](value_id v) { return v && values_[v.index].is_held; };
    const auto used = std::count_if(user.operands.begin(), user.operands.end(), is_held);
    if (is_held(user.callee) || static_cast<size_t>(used) != taken_.size()) release_held();
    return depth;
  }
  [[nodiscard]] bool can_hold(value_id v, size_t depth) const {
    return values_[v.index].uses == 1 && program_.name_of(v).empty() && depth <= max_depth &&
           lines_.depth() + depth < limits::nesting / 2;
  }
  void hold(value_id v, std::string_view call, size_t depth) {
    values_[v.index].is_held = true;
    held_.push_back({v, std::string(call), depth});
  }
  // Gives each call that is still held a line of its own.
  void release_held() {
    for (const held_call& next : held_) {
      values_[next.value.index].is_held = false;
      text& out = lines_.begin_line();
      print_definition(out, next.value);
      out << " = " << next.call;
    }
    held_.clear();
  }

 private:
  struct value_state {
    slot at = no_slot;
    uint32_t uses = 0;
    uint32_t number = 0;
    bool is_held = false;
  };
  struct held_call {
    value_id value;
    std::string call;
    size_t depth = 0;
  };
  static constexpr size_t max_depth = 32;

  // With a '^' if later names hide it.
  void print_name(text& out, value_id v) const {
    out << value_name{program_.name_of(v)};
    const name_stack& names = env_.names();
    const slot at = slot_of(v);
    const uint32_t outward = names.level(names.find(names.key(at))) - names.level(at);
    if (outward != 0) out << '^' << outward;
  }
  void count_uses(block_id block) {
    for (const statement& next : program_.statements(block)) {
      if (next.callee) ++values_[next.callee.index].uses;
      for (const value_id operand : next.operands)
        if (operand) ++values_[operand.index].uses;
      for (const block_id inner : next.regions) count_uses(inner);
    }
  }

  const program& program_;
  environment& env_;
  line_writer& lines_;
  std::vector<value_state> values_;
  std::vector<held_call> held_;
  std::vector<held_call> taken_;
  size_t next_taken_ = 0;
  uint32_t next_number_ = 0;
};

}  // namespace opsig::detail
