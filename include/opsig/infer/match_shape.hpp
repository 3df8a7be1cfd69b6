// Matching an operand's dimensions against the shape of a pattern.
#pragma once

#include <opsig/infer/build.hpp>
#include <opsig/infer/match_run.hpp>
#include <opsig/infer/quick.hpp>

namespace opsig::detail {

class shape_matcher {
 public:
  // `tensor` has brackets.
  constexpr shape_matcher(matching& context, node tensor, type_view operand)
      : m_(context),
        s_(context.s),
        tensor_(tensor),
        item_(tensor.first_item()),
        operand_(operand),
        dims_(operand.dims()),
        is_deferred_(tensor.op() == code::several_runs || tensor.op() == code::into) {}

  constexpr bool match() {
    if (is_deferred_ && m_.mode != pass::check) return true;
    if (!operand_.has(ranked_flag)) return match_unranked();
    const size_t count = tensor_.count();
    switch (tensor_.op()) {
      case code::fixed_rank:
        return dims_.size == count ? match_items(count, 0, 0) : fail_rank();
      case code::one_run:
        return dims_.size + 1 >= count ? match_items(count, 0, dims_.size + 1 - count) : fail_rank();
      case code::into:
        return match_into();
      default:
        return match_around_anchor();
    }
  }

 private:
  static constexpr size_t unknown_length = SIZE_MAX;

  // Whether bare variables take or compare their values in this pass.
  [[nodiscard]] constexpr bool binds() const { return m_.binds() || is_deferred_; }

  OPSIG_DETAIL_COLD constexpr bool fail_rank() {
    return m_.fail(errc::rank_mismatch, text("rank ") << dims_.size << " does not fit");
  }
  OPSIG_DETAIL_COLD constexpr bool fail_dim(size_t at, std::string_view wanted) {
    return m_.fail(errc::dimension_mismatch, text("dimension ") << at << " is " << dims_[at] << ", but " << wanted);
  }
  OPSIG_DETAIL_COLD constexpr bool fail_variable(size_t at, size_t index, word value) {
    const binding& variable = s_.variables[index];
    const binding held{value, 0, variable.state == bound::type ? bound::type : bound::dim, no_source};
    return fail_dim(at, m_.origin_of(s_.record.variable_name(index), spelling_of(s_.param_of(held)), variable));
  }

  // The length of a run that an attribute or an earlier input gives. Only a deferred shape asks.
  [[nodiscard]] constexpr size_t length_of(node run) const {
    if (!is_deferred_) return unknown_length;
    dim_store<16> dims;
    return append_run(s_, run, precision::stated, dims) ? dims.words.size() : unknown_length;
  }

  // Matches the next `count` items from the dimension `at` on. `spare` is the length of the one run whose length is
  // open.
  constexpr bool match_items(size_t count, size_t at, size_t spare) {
    for (; count != 0; --count) {
      const node item = item_.without_anchor();
      item_ = item.next();
      if (item.is(code_class::run)) {
        const size_t known = length_of(item);
        const size_t length = known == unknown_length ? spare : known;
        if (binds() && !match_run(m_, item, dims_.slice(at, length))) return false;
        at += length;
      } else {
        if (!match_dimension(item, at)) return false;
        ++at;
      }
    }
    return true;
  }

  constexpr bool match_dimension(node item, size_t at) {
    if (item.op() == code::dim_var) {
      binding& variable = s_.variables[item.index()];
      return !binds() || bind_dim(s_, variable, dims_, at) || fail_variable(at, item.index(), variable.value);
    }
    if (item.op() == code::each_dim) return !m_.binds() || match_each(item.index(), at);
    const bool is_due = is_deferred_ || item.is(code_class::literal) != (m_.mode == pass::check);
    return !is_due || match_expression(item, at);
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_each(size_t variable, size_t at) {
    const size_t entry = m_.entry_of(s_.variables[variable], unknown_word);
    if (entry == no_entry) return false;
    return merge_dim(s_, s_.dims.words[entry], dims_, at) || fail_variable(at, variable, s_.dims.words[entry]);
  }

  constexpr bool has_an_item_for_each(size_t attr) {
    const attr_view items = s_.attr(attr);
    if (!items || items.size() == s_.member_count) return true;
    return m_.fail(errc::operand_count, text(s_.attrs[attr].name())
                                            << " has " << counted{items.size(), "item"} << ", not " << s_.member_count);
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_expression(node item, size_t at) {
    if (item.op() == code::each_attr && !has_an_item_for_each(item.index())) return false;
    const int64_t number = quick_value(s_, item);
    if (is_size_word(number) && number == dims_.words[at]) return true;
    const dim wanted = exact_value(s_, item);
    if (!wanted.is_valid()) return fail_dimension(s_, item, wanted);
    if (m_.mode == pass::trial) {
      const truth fits = compare(dims_[at], relation::equal, wanted);
      if (fits == truth::maybe && wanted.is_known() && dims_[at].is_known()) m_.depends_on_symbols = true;
      return fits != truth::no;
    }
    if (s_.assumed.assume(dims_[at], relation::equal, wanted)) return s_.ok();
    if (item.is(code_class::literal)) return fail_dim(at, text("it must be ") << wanted);
    return fail_dim(at, text() << s_.pattern_of(item) << " is " << wanted);
  }

  // `...` and the variables under `each` learn that an operand was there.
  OPSIG_DETAIL_NOINLINE constexpr bool match_unranked() {
    for (size_t left = m_.binds() ? tensor_.count() : 0; left != 0; --left) {
      const node item = item_.without_anchor();
      item_ = item.next();
      if (item.op() == code::broadcast && s_.kind == field_kind::input && s_.member_count != 0)
        s_.broadcast_run.state = bound::unknown;
      if (item.op() == code::each_dim && m_.entry_of(s_.variables[item.index()], unknown_word) == no_entry)
        return false;
    }
    return true;
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_into() {
    shape target;
    if (!build_shape(s_, tensor_, precision::exact, shape_access::store(target))) return s_.ok();
    bool fits = dims_.size <= target.size();
    for (size_t i = 0; fits && i != dims_.size; ++i)
      fits = s_.assumed.assume(dims_[i], relation::broadcasts_into, target[target.size() - dims_.size + i]);
    if (fits) return s_.ok();
    shape stated;
    build_shape(s_, tensor_, precision::stated, shape_access::store(stated));
    return m_.fail(errc::dimension_mismatch, text("it does not broadcast into ") << stated);
  }

  // The next `count` items must cover exactly the dimensions [from, to).
  constexpr bool match_section(size_t count, size_t from, size_t to) {
    size_t covered = 0;
    size_t open_runs = 0;
    node end = item_;
    for (size_t i = 0; i != count; ++i) {
      const size_t length = end.is(code_class::run) ? length_of(end) : 1;
      if (length == unknown_length)
        ++open_runs;
      else
        covered += length;
      end = end.next();
    }
    if (covered > to - from || (open_runs == 0 && covered != to - from)) return fail_rank();
    if (open_runs <= 1) return match_items(count, from, to - from - covered);
    item_ = end;
    return true;
  }

  // The anchor, if there is one, splits the shape into two sections.
  OPSIG_DETAIL_NOINLINE constexpr bool match_around_anchor() {
    const size_t count = tensor_.count();
    size_t before = 0;
    node anchor = item_;
    for (; before != count && anchor.op() != code::anchor; ++before) anchor = anchor.next();
    if (before == count) return match_section(count, 0, dims_.size);

    int64_t axis = 0;
    if (!read_integer(s_.attr(anchor.index()), axis)) return match_unranked();
    const auto rank = static_cast<int64_t>(dims_.size);
    if (axis < -rank || axis >= rank)
      return m_.fail(errc::bad_axis, text(s_.attrs[anchor.index()].name())
                                         << " is " << axis << ", which is no axis of rank " << rank);
    const auto at = static_cast<size_t>(axis < 0 ? axis + rank : axis);
    return match_section(before, 0, at) && match_items(1, at, 0) &&
           match_section(count - before - 1, at + 1, dims_.size);
  }

  matching& m_;
  call_state& s_;
  node tensor_;
  node item_;  // the next to match
  type_view operand_;
  dim_span dims_;
  bool is_deferred_;  // all of it waits for the second pass, as it needs what other inputs bind
};

}  // namespace opsig::detail
