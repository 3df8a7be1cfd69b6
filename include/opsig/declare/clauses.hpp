// The clauses of a definition as they were written: plain values in one type of fixed capacity, which is what keeps
// a declaration cheap to compile. Nothing is checked here; a fault is only remembered for the op compiler to report.
#pragma once

#include <opsig/declare/options.hpp>
#include <opsig/declare/type_set.hpp>
#include <opsig/signature/fields.hpp>
#include <opsig/signature/rule.hpp>

namespace opsig::detail {

// Text that a clause takes. A literal is referred to; anything else is copied.
struct chars {
  constexpr chars() : at(""), size(0), lasting(false) {}
  template <size_t N>
  constexpr chars(const char (&literal)[N]) : at(literal), size(N - 1), lasting(true) {
    // A constant array that is no literal may end early, or have no NUL at all.
    if constexpr (N > 1)
      if (literal[N - 2] == '\0' || literal[N - 1] != '\0') *this = chars(terminated(literal, N));
  }
  template <size_t N>
  constexpr chars(char (&array)[N]) : chars(terminated(array, N)) {}
  constexpr chars(std::string_view view) : at(view.data()), size(view.size()), lasting(false) {}
  template <class T>
    requires(!std::is_array_v<T> && std::is_convertible_v<const T&, std::string_view>)
  constexpr chars(const T& other) : chars(std::string_view(other)) {}

  const char* at;
  size_t size;
  bool lasting;  // a literal, which outlives any definition

 private:
  static constexpr std::string_view terminated(const char* array, size_t capacity) {
    size_t size = 0;
    while (size < capacity && array[size] != '\0') ++size;
    return {array, size};
  }
};

// The first argument of a clause. A literal also tells where the clause was written.
struct placed_chars : chars {
  template <size_t N>
  constexpr placed_chars(const char (&literal)[N], const char* in_file = OPSIG_DETAIL_CALLER_FILE(),
                         uint32_t at_line = OPSIG_DETAIL_CALLER_LINE())
      : chars(literal), file(in_file), line(at_line) {}
  template <size_t N>
  constexpr placed_chars(char (&array)[N]) : chars(array) {}
  template <class T>
    requires(!std::is_array_v<T> && std::is_convertible_v<const T&, chars>)
  constexpr placed_chars(const T& other) : chars(other) {}
  constexpr placed_chars() = default;

  const char* file = nullptr;
  uint32_t line = 0;  // 0 if the place is not known
};

// NUL-terminated bytes: at `literal` if `offset` is 0, and otherwise in the pool.
struct piece {
  const char* literal;
  uint32_t offset;
  uint32_t size;
};

#if defined(OPSIG_NO_DOCS)
inline constexpr bool keeps_docs = false;
#else
inline constexpr bool keeps_docs = true;
#endif

// Beside field_kind and `extras`.
inline constexpr auto rule_clause = static_cast<field_kind>(stored_kinds);

enum class body_kind : uint8_t { text, code, promotion };

// No member has a default, for which Clang would evaluate each item of a definition in turn.
struct clause {
  field_kind kind;
  uint8_t flags;  // as in the record
  body_kind form;
  attr_kind value_kind;
  piece name;
  piece body;        // a pattern, a default's encoding, or a payload
  uint32_t options;  // where its options start in the pool, or 0
  uint8_t rule;
  bool inherited;
  uint32_t line;  // 0 if the place is not known
  const char* file;

  [[nodiscard]] constexpr opsig::arity arity() const { return static_cast<opsig::arity>(flags & arity_mask); }
  [[nodiscard]] constexpr bool is_extra(extra_kind which) const {
    return kind == extras && flags >> origin_shift == uint8_t(which);
  }
};

// With no options and no place yet.
constexpr clause new_clause(field_kind kind, int flags, body_kind form, const piece& name, const piece& body,
                            attr_kind value_kind = {}) {
  return {kind, static_cast<uint8_t>(flags), form, value_kind, name, body, 0, 0, false, 0, nullptr};
}

enum class clause_fault : uint8_t {
  none,
  too_many,
  too_large,
  too_many_rules,
  nothing_to_drop,
  nothing_to_precede,
  bad_set,
  bad_version,
  misuse  // the culprit is the whole sentence
};

inline constexpr size_t max_rules = 32;

struct clause_list {
  piece name{};
  piece file{};
  uint32_t line = 0;
  int since = 1;
  uint8_t traits = 0;
  clause_fault fault = clause_fault::none;
  piece culprit{};
  bool derived = false;
  size_t count = 0;
  size_t last = 0;  // the clause written most recently
  size_t rule_count = 0;
  size_t pool_size = 1;
  clause items[limits::clauses + 1]{};  // the spare one takes what does not fit
  rule rules[max_rules]{};
  char pool[max_record_size]{};

  [[nodiscard]] constexpr const char* start_of(const piece& text) const {
    if (text.offset != 0) return pool + text.offset;
    return text.size != 0 ? text.literal : "";
  }
  [[nodiscard]] constexpr std::string_view view(const piece& text) const { return {start_of(text), text.size}; }

  [[nodiscard]] constexpr option_bytes options_of(const clause& item) const { return {pool + item.options}; }
  // False where the clause has no such option.
  [[nodiscard]] constexpr option_bytes option_of(const clause& item, option_tag tag) const {
    option_bytes found = options_of(item);
    while (found && found.tag() != tag) found = found.next();
    return found;
  }

  [[nodiscard]] constexpr location where() const { return {view(file), line, 0}; }
  // In constant evaluation the file's name is a literal, and at run time it may be gone before the op is compiled.
  constexpr void set_place(const location& place) {
    line = place.line;
    if (OPSIG_DETAIL_AT_COMPILE_TIME())
      file = {place.file.data(), 0, static_cast<uint32_t>(place.file.size())};
    else
      file = copy(place.file.data(), place.file.size());
  }

  [[nodiscard]] constexpr location where(const clause& item) const {
    return item.line == 0 ? where() : location{item.file, item.line, 0};
  }
  // For the clause just added. At run time the op's own place may have come from another language, so that one stands.
  constexpr void place_last(const placed_chars& written) {
    if (!OPSIG_DETAIL_AT_COMPILE_TIME()) return;
    items[last].line = written.line;
    items[last].file = written.file;
  }

  // The first fault stands.
  constexpr void note_fault(clause_fault what, const piece& who = {}) {
    if (fault != clause_fault::none) return;
    fault = what;
    culprit = who;
  }
  constexpr void note_misuse(std::string_view sentence) { note_fault(clause_fault::misuse, keep(sentence)); }
  constexpr bool has_room(size_t size) {
    if (size < sizeof pool - pool_size) return true;
    note_fault(clause_fault::too_large);
    return false;
  }

  constexpr piece copy(const char* bytes, size_t size) {
    if (!has_room(size)) return {};
    copy_bytes(pool + pool_size, bytes, size);
    pool_size += size + 1;
    return {nullptr, static_cast<uint32_t>(pool_size - size - 1), static_cast<uint32_t>(size)};
  }
  constexpr piece keep(const chars& text) {
    if (text.lasting && OPSIG_DETAIL_AT_COMPILE_TIME()) return {text.at, 0, static_cast<uint32_t>(text.size)};
    return copy(text.at, text.size);
  }
  constexpr piece keep_code(const dtype_set& set, bool as_tensor, const piece& who) {
    if (set_access::lost_member(set) || set.empty()) note_fault(clause_fault::bad_set, who);
    if (!has_room(opcode_size + most_set_code(set_access::user_count(set)))) return {};
    code_writer out{pool + pool_size};
    if (as_tensor) out.put(code::any_shape);
    out.put_set(set);
    const piece written{nullptr, static_cast<uint32_t>(pool_size), static_cast<uint32_t>(out.at - (pool + pool_size))};
    pool_size += written.size + 1;
    return written;
  }
  constexpr piece keep_code(const type_set& set, const piece& who) {
    if (type_set_access::is_faulty(set)) note_fault(clause_fault::bad_set, who);
    buffer<char, 256> code;
    type_set_access::append_code(code, set);
    return copy(code.data(), code.size());
  }
  constexpr uint8_t keep(const rule& function) {
    if (rule_count == max_rules) {
      note_fault(clause_fault::too_many_rules);
      return 0;
    }
    rules[rule_count] = function;
    return static_cast<uint8_t>(rule_count++);
  }

  // Options follow each other in the pool, as in a record; the pool's next zero ends them.
  constexpr void add_option(const dtype_set& /*stray*/) {
    note_fault(clause_fault::misuse,
               keep("an element type stands where an option belongs; join a set with |, as in f16 | f32"));
  }
  constexpr void add_option(trait effect) { add_option({option_tag::effect, static_cast<int>(effect)}); }
  constexpr void add_option(const field_option& option) {
    const std::string_view value = encoding_of(option.value);
    const size_t size = value.size();
    if (!has_room(size + 5)) return;
    if (items[last].options == 0) items[last].options = static_cast<uint32_t>(pool_size++);
    code_writer out{pool + pool_size - 1};
    out.put_byte(size_t(option.tag));
    out.put_byte(size < long_option ? size : long_option);
    if (size >= long_option) out.put_integer(size, 2);
    out.put_bytes(value.data(), size);
    pool_size = static_cast<size_t>(out.at - pool) + 1;
  }

  // `count` where there is none.
  [[nodiscard]] constexpr size_t find(field_kind kind, std::string_view wanted) const {
    size_t i = 0;
    while (i != count &&
           (items[i].kind != kind || items[i].name.size != wanted.size() || view(items[i].name) != wanted))
      ++i;
    return i;
  }

  // A field that a derived definition inherited is replaced where it stands.
  constexpr void add(const clause& next) {
    last = count;
    if (derived && next.kind < extras) {
      last = find(next.kind, view(next.name));
      if (!items[last].inherited) last = count;
    }
    items[last] = next;
    if (last == limits::clauses) return note_fault(clause_fault::too_many);
    if (last == count) ++count;
  }
  constexpr void add_extra(extra_kind kind, const piece& key, const piece& body) {
    add(new_clause(extras, int(kind) << origin_shift, body_kind::text, key, body));
  }
  constexpr void add_rule(const rule& function) {
    clause next = new_clause(rule_clause, 0, body_kind::code, {}, {});
    next.rule = keep(function);
    add(next);
  }

  template <class Predicate>
  constexpr size_t remove_if(Predicate unwanted) {
    size_t kept = 0;
    for (size_t i = 0; i != count; ++i) {
      if (unwanted(items[i])) continue;
      if (kept != i) items[kept] = items[i];
      ++kept;
    }
    const size_t removed = count - kept;
    count = kept;
    last = kept;
    return removed;
  }
  constexpr void remove_extras(extra_kind kind) {
    remove_if([&](const clause& item) { return item.is_extra(kind); });
  }

  constexpr size_t remove_extras(extra_kind kind, std::string_view key) {
    return remove_if([&](const clause& item) { return item.is_extra(kind) && view(item.name) == key; });
  }

  constexpr void inherit(const clause_list& base) {
    if (base.fault != clause_fault::none)
      note_fault(base.fault, copy(base.view(base.culprit).data(), base.culprit.size));
    if (!has_room(base.pool_size)) return;
    const auto shift = static_cast<uint32_t>(pool_size - 1);
    copy_bytes(pool + pool_size, base.pool + 1, base.pool_size - 1);
    pool_size += base.pool_size - 1;
    traits |= base.traits;
    for (size_t i = 0; i != base.count; ++i) {
      clause item = base.items[i];
      if (item.is_extra(extra_kind::deprecated) || item.is_extra(extra_kind::removed)) continue;
      if (item.is_extra(extra_kind::opcode)) continue;
      if (shift != 0)
        for (uint32_t* offset : {&item.name.offset, &item.body.offset, &item.options})
          if (*offset != 0) *offset += shift;
      if (item.kind == rule_clause || item.form == body_kind::promotion) item.rule = keep(base.rules[item.rule]);
      item.inherited = true;
      add(item);
    }
    derived = true;
  }
};

}  // namespace opsig::detail
