// Matching an operand's dimensions against the shape of a pattern.
#pragma once

#include <opsig/infer/build.hpp>

namespace opsig::detail {

enum class pass : uint8_t {
  bind,   // bare variables take their values
  check,  // expressions are compared
  trial,  // only asks whether the type could fit: nothing is bound or reported
};

// Without the param(...) that a parameter has on its own.
constexpr text spelling_of(const type& t) { return text() << type_access::view(t); }

// What the two halves of the matcher share: the operand in hand, and how to complain about it.
struct matching {
  call_state& s;
  const char* whole_pattern;
  type_view operand;
  pass mode;

  [[nodiscard]] constexpr bool binds() const { return mode == pass::bind; }

  OPSIG_DETAIL_COLD constexpr bool fail(errc code,
                                        std::string_view note = "") const {  // NOLINT(modernize-use-nodiscard)
    return mode != pass::trial &&
           s.fail(code, text() << pattern(pattern_kind::type, s.record, whole_pattern), text() << operand, note);
  }
  // "K is 3 from 'a'".
  [[nodiscard]] OPSIG_DETAIL_COLD constexpr text origin_of(std::string_view name, std::string_view value,
                                                           const binding& variable) const {
    text out = text(name) << " is " << value;
    if (variable.source != no_source) out << " from " << named(s.inputs[variable.source].name());
    return out;
  }

  // The entry of a list variable that belongs to this operand. `blank` fills the list when it is first met.
  [[nodiscard]] constexpr size_t entry_of(binding& list, word blank) const {
    if (list.state != bound::list) s.start_entries(list, blank);
    if (list.count == s.member_count) return static_cast<size_t>(list.value) + s.member;
    s.fail(s.kind == field_kind::input ? errc::operand_count : errc::result_count,
           text() << counted{list.count, "item"} << ", as in the earlier field that shares its 'each'",
           text() << s.member_count);
    return SIZE_MAX;
  }
};

class shape_matcher {
 public:
  constexpr shape_matcher(const matching& context, type_view tensor)
      : m_(context), s_(context.s), tensor_(tensor), dims_(tensor.dims()) {}

  // `p` is a shape that has brackets.
  constexpr bool match(const char* p) {
    const size_t count = load8(p);
    const size_t form = load8(p + 1);
    if ((form & (into_form | late_form)) != 0 && m_.mode != pass::check) return true;
    if (!tensor_.has(ranked_flag)) return match_unranked(p + 2, count);
    if ((form & into_form) != 0) return match_into(p);
    p += 2;
    if ((form & general_form) != 0) return match_general(p, count);
    const size_t singles = count - (form & one_run_form);
    if (dims_.size < singles || (dims_.size != singles && (form & one_run_form) == 0)) return fail_rank();
    return match_items(p, count, 0, dims_.size - singles);
  }

  // Binds a variable to one number; false if it has another.
  static constexpr bool bind_dim(const matching& m, binding& variable, word given, const word* base) {
    if (variable.state == bound::no) {
      variable = {m.s.dims.adopt(given, base), 0, bound::dim, m.s.source()};
      return true;
    }
    return variable.state == bound::dim && merge(m.s, variable.value, given, base);
  }

 private:
  static constexpr bool merge(call_state& s, word& kept, word given, const word* base) {
    return (kept == given && tag_of(kept) != word_tag::pooled) || merge_different(s, kept, given, base);
  }
  OPSIG_DETAIL_NOINLINE static constexpr bool merge_different(call_state& s, word& kept, word given, const word* base) {
    const dim before = dim_access::load(kept, s.dims.pool.data());
    dim merged = before;
    if (!unify(merged, dim_access::load(given, base), s.assumed)) return false;
    if (merged != before) kept = dim_access::store(merged, s.dims.pool);
    return true;
  }

  OPSIG_DETAIL_COLD constexpr bool fail_rank() {
    return m_.fail(errc::rank_mismatch, text("rank ") << dims_.size << " does not fit");
  }
  OPSIG_DETAIL_COLD constexpr bool fail_dim(size_t at, std::string_view wanted) {
    return m_.fail(errc::dimension_mismatch, text("dimension ") << at << " is " << dims_[at] << ", but " << wanted);
  }
  OPSIG_DETAIL_COLD constexpr bool fail_variable(size_t at, size_t index, word value) {
    const binding& variable = s_.variables[index];
    const text shown =
        spelling_of(s_.param_of({value, 0, variable.state == bound::type ? bound::type : bound::dim, 0}));
    return fail_dim(at, m_.origin_of(s_.record.variable_name(index), shown, variable));
  }

  // `spare` is the length of the one run whose length is open.
  constexpr bool match_items(const char*& p, size_t count, size_t at, size_t spare, bool others_known = false) {
    for (size_t i = 0; i < count; ++i) {
      const code c = code_at(p);
      if (c == code::dim_var) {
        binding& variable = s_.variables[load8(p + 1)];
        const bool wanted = m_.binds() || (others_known && m_.mode == pass::check);
        if (wanted && !bind_dim(m_, variable, dims_.words[at], dims_.base))
          return fail_variable(at, load8(p + 1), variable.value);
        p += 2;
        ++at;
      } else if (is_run(c)) {
        const size_t known = others_known ? length_of(p) : SIZE_MAX;
        const size_t length = known == SIZE_MAX ? spare : known;
        if (m_.mode != pass::trial && (m_.binds() || others_known) && !match_run(p, at, length)) return false;
        p += c <= code::attr_run ? 2 : 1;
        at += length;
      } else {
        if (!match_expression(p, at++)) return false;
        p = skip_item(p);
      }
    }
    return true;
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_expression(const char* p, size_t at) {
    if (code_at(p) == code::each_dim) {
      if (!m_.binds()) return true;
      const size_t entry = m_.entry_of(s_.variables[load8(p + 1)], unknown_word);
      if (entry == SIZE_MAX) return false;
      return merge(s_, s_.dims.words[entry], dims_.words[at], dims_.base) ||
             fail_variable(at, load8(p + 1), s_.dims.words[entry]);
    }
    const bool literal = code_at(p) <= code::large_int;
    if (literal == (m_.mode == pass::check) && !(literal && late_)) return true;
    if (code_at(p) == code::each_attr)
      if (const attr_view list = s_.attr(load8(p + 1)); list && list.size() != s_.member_count)
        return m_.fail(errc::operand_count, text(s_.attrs[load8(p + 1)].name())
                                                << " has " << counted{list.size(), "item"} << ", not "
                                                << s_.member_count);
    const char* cursor = p;
    if (int64_t value = 0; fold_constant(s_, cursor, value) && value >= 0 && value == dims_.words[at]) return true;
    cursor = p;
    const dim wanted = evaluate(s_, cursor);
    if (!wanted.is_valid()) return fail_dimension(s_, p, wanted);
    if (m_.mode == pass::trial) return compare(dims_[at], relation::equal, wanted) != truth::no;
    if (s_.assumed.assume(dims_[at], relation::equal, wanted)) return s_.ok();
    return fail_dim(at, literal ? text("it must be ") << wanted : text() << expression_at(s_, p) << " is " << wanted);
  }

  constexpr bool match_run(const char* p, size_t at, size_t length) {
    const dim_span given = dims_.slice(at, length);
    if (code_at(p) == code::broadcast) return s_.kind != field_kind::input || join_broadcast(given);
    if (code_at(p) != code::run_var) return code_at(p) == code::any_run || match_attr_run(p, given);
    binding& run = s_.variables[load8(p + 1)];
    if (run.state != bound::list) return start_list(run, given), true;
    bool agree = run.count == length;
    for (size_t i = 0; agree && i < length; ++i)
      agree = merge(s_, s_.dims.words[static_cast<size_t>(run.value) + i], given.words[i], given.base);
    return agree || fail_run(text("*") << s_.record.variable_name(load8(p + 1)), run, given);
  }
  constexpr void start_list(binding& run, dim_span given) {
    run = {static_cast<word>(s_.dims.words.size()), static_cast<uint32_t>(given.size), bound::list, s_.source()};
    s_.dims.append(given);
  }
  OPSIG_DETAIL_COLD constexpr bool fail_run(std::string_view name, const binding& run, dim_span given) {
    return m_.fail(run.count == given.size ? errc::dimension_mismatch : errc::rank_mismatch,
                   m_.origin_of(name, text() << shape_access::make(s_.list_of(run)), run)
                       << ", not " << shape_access::make(given));
  }
  OPSIG_DETAIL_NOINLINE constexpr bool match_attr_run(const char* p, dim_span given) {
    shape wanted;
    if (!append_run(s_, p, shape_access::store(wanted))) return true;
    return unify(wanted, shape_access::make(given), s_.assumed) ||
           m_.fail(errc::dimension_mismatch, text() << expression_at(s_, p) << " is " << s_.attr(load8(p + 1)));
  }

  // After an operand of unknown rank the run stays `unknown`, but the others are still checked against each other.
  constexpr bool join_broadcast(dim_span given) {
    binding& run = s_.broadcast_run;
    const bound state = run.state == bound::unknown ? bound::unknown : bound::list;
    const binding before = run;
    if (given.size > before.count) start_list(run, given);
    run.state = state;
    const dim_span shorter = given.size > before.count ? s_.list_of(before) : given;
    const size_t start = static_cast<size_t>(run.value) + run.count - shorter.size;
    for (size_t i = 0; i < shorter.size; ++i) {
      const word kept = s_.dims.words[start + i];
      if (shorter.words[i] == 1 || (kept == shorter.words[i] && tag_of(kept) != word_tag::pooled)) continue;
      dim merged = s_.dims.get(start + i);
      if (!broadcast(merged, given.size > before.count ? s_.list_of(before)[i] : given[i], s_.assumed))
        return m_.fail(errc::dimension_mismatch, text() << shape_access::make(given) << " does not broadcast with "
                                                        << shape_access::make(s_.list_of(before)));
      s_.dims.set(start + i, merged);
    }
    return true;
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_unranked(const char* p, size_t count) {
    for (size_t i = 0; i < count && m_.binds(); ++i, p = skip_item(p)) {
      const char* item = code_at(p) == code::anchor ? p + 2 : p;
      if (code_at(item) == code::broadcast && s_.kind == field_kind::input && s_.member_count != 0)
        s_.broadcast_run.state = bound::unknown;
      if (code_at(item) == code::each_dim && m_.entry_of(s_.variables[load8(item + 1)], unknown_word) == SIZE_MAX)
        return false;
    }
    return true;
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_into(const char* p) {
    shape target;
    if (!build_shape(s_, p, shape_access::store(target))) return s_.ok();
    bool fits = dims_.size <= target.size();
    for (size_t i = 0; fits && i < dims_.size; ++i)
      fits = s_.assumed.assume(dims_[i], relation::broadcasts_into, target[target.size() - dims_.size + i]);
    return fits || m_.fail(errc::dimension_mismatch, text("it does not broadcast into ") << target);
  }

  constexpr size_t length_of(const char* run) {
    dim_store<16> dims;
    return code_at(run) != code::broadcast && append_run(s_, run, dims) ? dims.words.size() : SIZE_MAX;
  }

  // Items that must cover exactly the dimensions [from, to).
  constexpr bool match_section(const char*& p, size_t count, size_t from, size_t to) {
    size_t fixed = 0;
    size_t open = 0;
    const char* end = p;
    for (size_t i = 0; i < count; ++i, end = skip_item(end)) {
      const size_t length = !is_run(code_at(end)) ? 1 : late_ ? length_of(end) : SIZE_MAX;
      length == SIZE_MAX ? ++open : fixed += length;
    }
    if (fixed > to - from || (open == 0 && fixed != to - from)) return fail_rank();
    if (open > 1) return p = end, true;
    return match_items(p, count, from, to - from - fixed, late_);
  }

  OPSIG_DETAIL_NOINLINE constexpr bool match_general(const char* p, size_t count) {
    late_ = (p[-1] & late_form) != 0;
    size_t before = 0;
    const char* anchor = p;
    for (; before < count && code_at(anchor) != code::anchor; ++before) anchor = skip_item(anchor);
    if (before == count) return match_section(p, count, 0, dims_.size);

    const attr_view axis = s_.attr(load8(anchor + 1));
    if (!axis) return match_unranked(p, count);
    const auto rank = static_cast<int64_t>(dims_.size);
    const auto given = axis.as<int64_t>();
    if (given < -rank || given >= rank)
      return m_.fail(errc::bad_axis, text(s_.attrs[load8(anchor + 1)].name())
                                         << " is " << given << ", which is no axis of rank " << rank);
    const auto at = static_cast<size_t>(given < 0 ? given + rank : given);
    if (!match_section(p, before, 0, at)) return false;
    p += 2;
    return match_items(p, 1, at, 0, late_) && match_section(p, count - before - 1, at + 1, dims_.size);
  }

  const matching& m_;
  call_state& s_;
  type_view tensor_;
  dim_span dims_;
  bool late_ = false;  // the whole shape is matched in the second pass
};

}  // namespace opsig::detail
