// Loads the plugin of a namespace when a query first misses there. Link with -ldl.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <cstdlib>
#include <filesystem>
#include <opsig/abi/load.hpp>

namespace opsig::inline v2 {

// A table's ops, and those that its directories can give. The plugin of `com.acme` is com.acme.so or libcom.acme.so,
// with .dll on Windows. Any threads may use it at once.
class plugin_path final : detail::live_source {
 public:
  // What `others` has needs no plugin. Aliases may point there, and a plugin must not collide with it.
  plugin_path(op_table& into OPSIG_DETAIL_VIEWED, const std::vector<std::string>& directories,
              registry_view others = {})
      : table_(into), others_(others), present_(others, into), loader_(into, others) {
    for (const std::string& directory : directories)
      if (!directory.empty()) directories_.push_back(std::filesystem::absolute(directory));
  }
  // Views point at it, so it stays where it is.
  plugin_path(const plugin_path&) = delete;
  plugin_path& operator=(const plugin_path&) = delete;
  ~plugin_path() override = default;

  // Those of OPSIG_OPS_PATH, which is a list as PATH is. An empty item is none, and not the current directory.
  static std::vector<std::string> directories_of_environment() {
    const char* const listed = std::getenv("OPSIG_OPS_PATH");
    std::vector<std::string> all;
    for (std::string_view rest = listed == nullptr ? "" : listed; !rest.empty();) {
      const std::string_view item = rest.substr(0, rest.find(OPSIG_DETAIL_PATH_SEPARATOR));
      if (!item.empty()) all.emplace_back(item);
      rest.remove_prefix((std::min)(item.size() + 1, rest.size()));
    }
    return all;
  }

  // `from` becomes another spelling of the op or namespace `to`, whose plugin is loaded now.
  batch_result alias(std::string_view from, std::string_view to) {
    if (view().versions(to).empty()) static_cast<void>(view().children(to));
    std::vector<diagnostic> errors = table_.add(op_batch().alias(from, to), others_).errors();
    for (diagnostic& error : errors)
      if (error.code() == errc::unknown_op) error = with_search(error, to);
    return batch_result(std::move(errors));
  }

  // These give a view whose failed lookups load plugins. It is valid while this object lives.
  [[nodiscard]] registry_view view() const& OPSIG_DETAIL_VIEWED {
    return registry_view(detail::continued_by({}, *this));
  }
  operator registry_view() const& OPSIG_DETAIL_VIEWED { return view(); }
  void view() const&& = delete;
  operator registry_view() const&& = delete;

 private:
  // Names may come from untrusted files, so what is remembered of them has a bound.
  static constexpr size_t max_misses = 10'000;

  [[nodiscard]] const op_source& stored() const {
    const registry_view ops = table_;
    return *detail::view_access::of(ops).more;
  }

  [[nodiscard]] size_t size() const override { return stored().size(); }
  [[nodiscard]] op_view at(size_t index) const override { return stored().at(index); }
  void versions(std::string_view name, detail::op_buffer& out) const override {
    load_until(name, detail::namespace_of(name), [&] { return !present_.view().versions(name).empty(); });
    stored().versions(name, out);
  }
  void under(std::string_view prefix, detail::op_buffer& out) const override {
    load_until(prefix, prefix, [&] { return names_anything(prefix); });
    stored().under(prefix, out);
  }
  [[nodiscard]] std::string_view first_under(std::string_view prefix) const override {
    return stored().first_under(prefix);
  }
  void aliases(detail::alias_search search, std::string_view name, detail::alias_buffer& out) const override {
    stored().aliases(search, name, out);
  }
  [[nodiscard]] bool has_mounts() const override { return stored().has_mounts(); }
  [[nodiscard]] bool includes(const op_source& other) const override { return this == &other || &stored() == &other; }

  [[nodiscard]] bool names_anything(std::string_view name) const {
    const registry_view ops = present_;
    return !detail::view_access::of(ops).first_under(name).empty() || !ops.versions(name).empty();
  }
  // The resolver will ask again, with the name that the alias gives.
  [[nodiscard]] bool is_alias(std::string_view name) const {
    const registry_view ops = present_;
    const auto is_no_mount = [](const alias_view& alias) { return !alias.is_mount; };
    return detail::view_access::of(ops).any_alias(detail::alias_search::covering, name, is_no_mount);
  }
  // Identifiers and single dots cannot lead out of a directory.
  static bool can_name_a_file(std::string_view space) {
    return space.size() <= limits::name && detail::is_dotted_name(space);
  }

  // Tries `innermost` and then each namespace around it.
  template <class IsFound>
  void load_until(std::string_view name, std::string_view innermost, const IsFound& is_found) const {
    // While a batch is checked against this view, the table cannot take another.
    if (directories_.empty() || detail::table_access::is_adding(table_)) return;
    if (!can_name_a_file(innermost) || is_alias(name)) return;
    for (std::string_view space = innermost; !space.empty() && !is_found(); space = detail::namespace_of(space))
      load_once(space);
  }

  void load_once(std::string_view space) const {
    const std::lock_guard one_at_a_time(lock_);
    if (outcomes_.contains(space) || misses_.contains(space)) return;
    if (const std::string file = file_of(space); !file.empty()) {
      const batch_result loaded = loader_.load(file);
      const text outcome = loaded ? to_text(file, " lacks it") : to_text(loaded.error());
      outcomes_.emplace(space, outcome.view());
      return;
    }
    if (misses_.size() == max_misses) misses_.clear();
    misses_.emplace(space);
  }
  [[nodiscard]] std::string file_of(std::string_view space) const {
    for (const std::filesystem::path& directory : directories_) {
      for (const std::string_view prefix : {"", "lib"}) {
        const std::filesystem::path file = directory / to_text(prefix, space, OPSIG_DETAIL_PLUGIN_SUFFIX).view();
        if (std::error_code unreadable; std::filesystem::exists(file, unreadable)) return file.string();
      }
    }
    return "";
  }

  void describe_search(std::string_view space, text& out) const override {
    if (directories_.empty() || space.empty() || is_alias(space)) return;
    if (!can_name_a_file(space)) {
      out << "; no plugin is looked for, as " << detail::named(space) << " is no dotted name";
      return;
    }
    const std::lock_guard one_at_a_time(lock_);
    text missing;
    detail::separator alternative(" or ");
    for (; !space.empty(); space = detail::namespace_of(space)) {
      if (const auto found = outcomes_.find(space); found != outcomes_.end())
        out << "; " << found->second;
      else
        missing << alternative() << "[lib]" << space << OPSIG_DETAIL_PLUGIN_SUFFIX;
    }
    if (missing.empty()) return;
    out << "; there is no " << missing.view() << " in ";
    detail::separator comma;
    for (const std::filesystem::path& directory : directories_) out << comma() << directory.string();
  }
  [[nodiscard]] diagnostic with_search(const diagnostic& error, std::string_view space) const {
    text sentence = error.message();
    describe_search(space, sentence);
    return diagnostic(error.code(), sentence);
  }

  op_table& table_;
  registry_view others_;
  chain present_;  // what there is without loading more
  std::vector<std::filesystem::path> directories_;
  mutable std::mutex lock_;
  mutable plugin_loader loader_;
  mutable std::map<std::string, std::string, std::less<>>
      outcomes_;  // for a namespace that has a file: what a miss says
  mutable std::set<std::string, std::less<>> misses_;
};

}  // namespace opsig::inline v2
