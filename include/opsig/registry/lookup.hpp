// The outcome of a search by name. A miss only remembers what was asked; the explanation is worked out on demand.
#pragma once

#include <opsig/registry/resolver.hpp>

namespace opsig::inline v2 {
namespace detail {

OPSIG_DETAIL_COLD constexpr text missing_version(const op_range& versions, int version) {
  text out;
  for (const op_view op : versions) {
    if (op.since() > version) continue;
    out << "it was removed in version " << op.removed_in() << "; ";
    if (!op.advice().empty()) return out << op.advice();
    return out << "ask for a version from " << op.since() << " to " << op.removed_in() - 1;
  }
  out << "it does not exist at version " << version << "; its versions are ";
  separator comma;
  for (size_t left = versions.size(); left != 0; --left) out << comma() << versions[left - 1].since();
  return out;
}

OPSIG_DETAIL_COLD constexpr text namespace_listing(std::string_view prefix, const name_list& segments) {
  constexpr size_t shown = 8;
  text out;
  if (prefix.empty())
    out << "the registry";
  else
    out << "the namespace " << named(prefix);
  out << " holds " << (segments.empty() ? "nothing" : "");
  for (size_t i = 0; i < segments.size() && i < shown; ++i) out << (i == 0 ? "" : ", ") << segments[i];
  if (segments.size() > shown) out << " and " << segments.size() - shown << " more";
  return out;
}

OPSIG_DETAIL_COLD constexpr text lookup_advice(const resolver& names, std::string_view name) {
  if (const name_list inside = names.children(name); !inside.empty()) return namespace_listing(name, inside);
  nearest close(name);
  const std::string_view parent = namespace_of(name);
  const std::string_view last = name.substr(parent.empty() ? 0 : parent.size() + 1);
  // Siblings as the caller spelt the namespace, then canonical names, then the same op in another namespace.
  for (const std::string_view segment : names.children(parent))
    close.consider(text(name.substr(0, name.size() - last.size())) << segment);
  const op_range all = names.under("");
  if (!close)
    for (const op_view op : all) close.consider(op.name());
  if (!close)
    for (const op_view op : all)
      if (op.name().substr(namespace_of(op.name()).size()) == text(".") << last) close.offer(op.name(), 1);
  if (close) return text() << close;
  std::string_view known = parent;
  while (!known.empty() && names.children(known).empty()) known = namespace_of(known);
  return namespace_listing(known, names.children(known));
}

// Empty, or further clauses for the sentence of a miss.
OPSIG_DETAIL_COLD constexpr text where_it_looked(const tables& source, std::string_view name) {
  text out;
  if (!source.has_more) return out;
  resolver(source).any_meaning(name, [&](std::string_view canonical, size_t) {
    const std::string_view space = namespace_of(canonical);
    source.more->describe_search(space.empty() ? canonical : space, out);
    return false;
  });
  return out;
}

OPSIG_DETAIL_COLD constexpr diagnostic explain_miss(const tables& source, std::string_view name, int version) {
  if (name.size() > limits::name)
    return diagnostic(errc::unknown_op, text("unknown op: a name has at most ") << limits::name << " characters");
  const resolver names(source);
  if (const op_range versions = names.versions(name); !versions.empty())
    return diagnostic(errc::unknown_version, missing_version(versions, version)).in_op(versions[0].name());
  const text advice = lookup_advice(names, name);
  const text looked = where_it_looked(source, name);
  return diagnostic(errc::unknown_op, text("unknown op ") << named(name) << "; " << advice.view() << looked.view());
}

// Without explain_miss, which every user of find() would otherwise have to compile.
[[noreturn]] OPSIG_DETAIL_COLD inline void read_of_failed_lookup(std::string_view name) {
  misuse((text("read of a failed lookup of ") << named(name) << '\0').view().data());
}

// From 8 to 32 characters: a smaller size wraps round, so one comparison tells.
constexpr bool fits_words(size_t size) { return size - 8 <= 24; }

// Whether the newest op under a tag is the answer for a name that fits words.
OPSIG_DETAIL_INLINE constexpr bool is_usual_answer(record_view record, const name_words& wanted, size_t size,
                                                   int version) {
  return record.is_current_with_name_size(size) && words_of_name(record.name().data(), size) == wanted &&
         (version == newest_version || record.since() <= version);
}

}  // namespace detail

// The op that a name led to, or the reason why there is none.
class [[nodiscard]] lookup {
 public:
  // The library's own. Nothing here lets `this` escape or stores at a computed place, so the optimiser drops what the
  // caller does not read.
  OPSIG_DETAIL_INLINE constexpr lookup(const detail::tables& source, std::string_view name, int version) {
    // Inline are only the usual cases: a name that four words cover, which the first slot to match, or none, settles.
    if (!OPSIG_DETAIL_AT_COMPILE_TIME() && detail::fits_words(name.size())) [[likely]]
      if (!source.has_parts && settle(source, name, version)) [[likely]]
        return;
    if (source.has_parts) [[unlikely]]
      if (settle_in_parts(source, name, version)) return;
    const op_view resolved = detail::once<&lookup::resolve>(source, name, version);
    op_ = resolved;
    found_ = !resolved.name().empty();
    if (!found_) remember(source, name, version);
  }

  // Whether an op was found.
  constexpr explicit operator bool() const { return found_; }
  // These give the op. After a miss they print the diagnostic and abort.
  constexpr const op_view* operator->() const OPSIG_DETAIL_VIEWED {
    if (!found_) detail::read_of_failed_lookup(miss_.asked.name());
    return &op_;
  }
  constexpr op_view operator*() const { return *operator->(); }

  // Says what to do: the nearest names, what the namespace holds, or which versions exist.
  [[nodiscard]] constexpr diagnostic error() const {
    if (found_) return {};
    return detail::once<&detail::explain_miss>(miss_.asked.source, miss_.asked.name(), miss_.asked.version);
  }

 private:
  struct question {
    detail::tables source;
    int version;
    size_t name_size;
    detail::name_words words;  // if the name fits them
    char chars[limits::name + 1];

    [[nodiscard]] OPSIG_DETAIL_COLD constexpr text name() const {
      if (!detail::fits_words(name_size)) return text({chars, name_size});
      char joined[32]{};
      const size_t inner = detail::inner_word(name_size);
      detail::store(joined, words.a, 8);
      detail::store(joined + inner, words.b, 8);
      detail::store(joined + name_size - 8 - inner, words.c, 8);
      detail::store(joined + name_size - 8, words.d, 8);
      return text({joined, name_size});
    }
  };

  // These two say whether they have the answer.
  OPSIG_DETAIL_INLINE bool settle(const detail::tables& source, std::string_view name, int version) {
    const detail::name_words wanted = detail::words_of_name(name.data(), name.size());
    const std::uint64_t hash = detail::quick_hash(wanted);
    const detail::name_group& group = source.groups[detail::group_of(hash, source.group_count)];
    if (size_t id = 0; group.first_with(detail::tag_of_hash(hash), id)) {
      if (!detail::is_usual_answer(source.record(id), wanted, name.size(), version)) [[unlikely]]
        return false;
      op_ = source.op(id);
      found_ = true;
      return true;
    }
    if (group.is_full() || (source.alias_initials & detail::initial_bit(name)) != 0 || source.has_more) [[unlikely]]
      return false;
    remember(source, name, version);
    return true;
  }
  OPSIG_DETAIL_INLINE bool settle_in_parts(const detail::tables& source, std::string_view name, int version) {
    const size_t id = source.parts->find_quickly(name, version);
    if (id < detail::part_source::unsure) {
      op_ = source.parts->op(id);
      found_ = true;
      return true;
    }
    if (id == detail::part_source::unsure || !source.has_only_parts) return false;
    remember(source, name, version);
    return true;
  }

  OPSIG_DETAIL_NOINLINE static constexpr op_view resolve(const detail::tables& source, std::string_view name,
                                                         int version) {
    op_view found;
    return detail::resolver(source).find(name, version, found) ? found : op_view();
  }

  OPSIG_DETAIL_INLINE constexpr void remember(const detail::tables& source, std::string_view name, int version) {
    if (OPSIG_DETAIL_AT_COMPILE_TIME()) miss_ = miss(question{});
    const size_t size = name.size() < sizeof miss_.asked.chars ? name.size() : sizeof miss_.asked.chars;
    miss_.asked.source = source;
    miss_.asked.version = version;
    miss_.asked.name_size = size;
    if (detail::fits_words(size))
      miss_.asked.words = detail::words_of_name(name.data(), size);
    else
      detail::copy_bytes(miss_.asked.chars, name.data(), size);
  }

  op_view op_;
  bool found_ = false;
  union miss {
    constexpr miss() : unused() {}
    constexpr explicit miss(const question& blank) : asked(blank) {}
    char unused;
    question asked;
  } miss_;
};

}  // namespace opsig::inline v2
