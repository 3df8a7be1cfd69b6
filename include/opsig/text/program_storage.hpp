// The pools that a program keeps its names, types and ops in.
#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <opsig/registry/registry_view.hpp>
#include <unordered_map>
#include <vector>

namespace opsig::detail {

// Its views stay valid when it grows or moves.
class string_pool {
 public:
  std::string_view keep(std::string_view chars) OPSIG_DETAIL_VIEWED {
    if (chars.empty()) return "";
    if (pages_.empty() || chars.size() > size_ - used_) {
      size_ = (std::max)(chars.size(), std::clamp<size_t>(2 * size_, 256, 65'536));
      pages_.push_back(std::make_unique<char[]>(size_));
      used_ = 0;
    }
    char* kept = pages_.back().get() + used_;
    used_ += chars.copy(kept, chars.size());
    return {kept, chars.size()};
  }

 private:
  std::vector<std::unique_ptr<char[]>> pages_;
  size_t size_ = 0;
  size_t used_ = 0;
};

// Shares a type with an equal one that was kept lately, as most types repeat.
class type_pool {
 public:
  const type* keep(const type& t) OPSIG_DETAIL_VIEWED {
    const type_view view = type_access::view(t);
    uint64_t hash = 0;
    for (size_t i = 0; i < view.size; ++i)
      hash = folded_product(hash ^ static_cast<uint64_t>(view.words[i]), 0x9e3779b97f4a7c15);
    if (types_.empty()) lately_.assign(1024, nullptr);
    const type*& known = lately_[hash % lately_.size()];
    if (known == nullptr || *known != t) known = &types_.emplace_back(t);
    return known;
  }

 private:
  std::deque<type> types_;
  std::vector<const type*> lately_;
};

// What a statement names: an op, a namespace, or the text of a comment.
struct subject {
  std::string_view name;
  int version = 0;
  op_view op{};
};

class subject_pool {
 public:
  const subject* keep(const subject& added) OPSIG_DETAIL_VIEWED { return &subjects_.emplace_back(added); }
  // Canonical if the registry has the op.
  const subject* keep_op(std::string_view name, int version, const registry_view& ops, string_pool& strings) {
    if (const auto known = ops_.find({name, version}); known != ops_.end()) return known->second;
    name = strings.keep(name);
    const lookup found = ops.find(name, version == 0 ? newest_version : version);
    const subject* kept = found ? keep({found->name(), found->since(), *found}) : keep({name, version});
    ops_[{name, version}] = kept;
    return kept;
  }

 private:
  using spelling = std::pair<std::string_view, int>;
  struct hash {
    size_t operator()(const spelling& key) const {
      return hash_name(key.first.data(), key.first.size()) + static_cast<size_t>(key.second);
    }
  };

  std::deque<subject> subjects_;
  std::unordered_map<spelling, const subject*, hash> ops_;
};

// Consecutive items of a vector.
struct extent {
  uint32_t first = 0;
  uint32_t size = 0;

  template <class T>
  [[nodiscard]] array_view<T> of(const std::vector<T>& pool OPSIG_DETAIL_VIEWED) const {
    return size == 0 ? array_view<T>() : array_view<T>(pool.data() + first, size);
  }
};

// `items` may be part of `pool`.
template <class T, class Range>
extent append_to(std::vector<T>& pool, const Range& items) {
  const extent added{static_cast<uint32_t>(pool.size()), static_cast<uint32_t>(items.size())};
  std::vector<T> grown;
  if (pool.size() + items.size() <= pool.capacity()) {
    for (const T& item : items) pool.push_back(item);
    return added;
  }
  for (const T& item : items) grown.push_back(item);
  pool.insert(pool.end(), std::make_move_iterator(grown.begin()), std::make_move_iterator(grown.end()));
  return added;
}

}  // namespace opsig::detail
