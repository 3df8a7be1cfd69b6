// Random aliases and batches, put to a constant index with a table behind it and to the naive model.
#pragma once

#include <opsig/opsig.hpp>
#include <opsig/runtime.hpp>
#include <random>

#include "naive_names.hpp"
#include "support/test.hpp"

namespace random_aliases {

OPSIG_REG_OP(first, "a.b.c");
OPSIG_REG_OP(second, "a.a");
OPSIG_REG_OP(third, "b.ab");
OPSIG_REG_OP(fourth, "a.b");
OPSIG_COLLECT(ops);

class trial {
 public:
  explicit trial(unsigned seed) : random_(seed), links_(with_constant_aliases(), table_) {}

  // Whether the table took it.
  bool offer_a_batch() {
    naive::registry after = model_;
    opsig::op_batch batch;
    bool has_free_names = true;
    for (auto left = random_() % 2; left != 0; --left) {
      const std::string op = name();
      has_free_names = !model_.ops.contains(op) && !model_.is_taken(op);
      batch.add(opsig::op(op));
      after.ops.insert(op);
    }
    std::vector<naive::alias> added;
    for (auto left = random_() % 3; left != 0; --left) {
      const naive::alias next = alias(false);
      batch.add(opsig::alias_view{next.from, next.to, next.is_mount});
      if (holds(after, next)) continue;
      after.add(next);
      added.push_back(next);
    }
    const opsig::batch_result outcome = table_.add(batch, links_);
    INFO(opsig::to_text(outcome).view());
    REQUIRE(static_cast<bool>(outcome) == (has_free_names && after.is_sound(added)));
    if (outcome) model_ = after;
    return static_cast<bool>(outcome);
  }

  void compare_queries() {
    const opsig::registry_view real = links_;
    std::vector<std::string> asked{"", "a..", ".a"};
    for (const naive::alias& next : model_.aliases) asked.push_back(next.from);
    for (int i = 0; i < 12; ++i) asked.push_back(i % 2 == 0 ? name() : naive::join(known_name(), name(1)));
    for (const std::string& spelling : asked) compare(real, spelling);

    const auto listed = real.aliases();
    REQUIRE(listed.size() == model_.aliases.size());
    for (std::size_t i = 0; i < listed.size(); ++i) {
      REQUIRE(listed[i].from == model_.aliases[i].from);
      REQUIRE(listed[i].to == model_.aliases[i].to);
    }
  }

 private:
  void compare(const opsig::registry_view& real, const std::string& spelling) const {
    INFO(spelling);
    const opsig::lookup found = real.find(spelling);
    REQUIRE((found ? found->name() : "") == model_.find(spelling));
    std::multiset<std::string> below;
    for (const opsig::op_view op : real.under(spelling)) below.emplace(op.name());
    REQUIRE(std::ranges::equal(below, model_.under(spelling)));
    REQUIRE(std::ranges::equal(real.children(spelling), model_.children(spelling)));
  }

  // Few segments, of which one starts another, so that names often meet.
  std::string name(unsigned most_segments = 3) {
    constexpr const char* segments[] = {"a", "ab", "b", "c", "d"};
    std::string out;
    for (auto left = 1 + random_() % most_segments; left != 0; --left) out = naive::join(out, segments[random_() % 5]);
    return out;
  }

  // An op or an alias, or a namespace of one.
  std::string known_name() {
    std::vector<std::string> all(model_.ops.begin(), model_.ops.end());
    for (const naive::alias& next : model_.aliases) all.push_back(next.from);
    const std::string chosen = all[random_() % all.size()];
    return random_() % 2 == 0 ? chosen : chosen.substr(0, chosen.rfind('.'));
  }

  naive::alias alias(bool is_constant) {
    naive::alias out{name(), random_() % 8 == 0 ? name() : known_name(), random_() % 3 == 0, is_constant};
    if (out.is_mount && random_() % 8 == 0) out.to = "";
    return out;
  }

  static bool holds(const naive::registry& all, const naive::alias& one) {
    return std::ranges::any_of(all.aliases, [&](const naive::alias& other) {
      return other.from == one.from && other.to == one.to && other.is_constant == one.is_constant &&
             (one.is_constant || other.is_mount == one.is_mount);
    });
  }

  // Builds at run time the index that a registry builds while it compiles.
  opsig::registry_view with_constant_aliases() {
    const opsig::registry_view plain = opsig::registry<ops>();
    for (const opsig::op_view op : plain) model_.ops.emplace(op.name());
    index_.extent.bucket_bits = static_cast<std::uint8_t>(random_() % 4);
    for (auto left = random_() % 10; left != 0; --left) {
      const naive::alias next = alias(true);
      naive::registry after = model_;
      after.add(next);
      if (!after.is_sound({next})) continue;
      const bool is_new = index_.writer().add({next.from, next.to, next.is_mount});
      REQUIRE(is_new == !holds(model_, next));
      if (is_new) model_ = after;
    }
    return opsig::registry_view(index_.added_to(opsig::detail::view_access::of(plain)));
  }

  std::mt19937 random_;
  naive::registry model_;
  opsig::detail::alias_block<64, 400> index_{};
  opsig::op_table table_;
  opsig::chain links_;
};

}  // namespace random_aliases
