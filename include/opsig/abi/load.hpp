// Adds the ops of plugins to a run-time table. Link with -ldl.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/abi/open.h>

#include <opsig/abi/forward.hpp>
#include <opsig/abi/read_op.hpp>
#include <opsig/runtime/op_table.hpp>

namespace opsig::inline v2 {
namespace detail::abi {

// Keeps the shared object open.
using plugin_ptr = std::shared_ptr<const opsig_plugin>;

inline void read_op(reader& in, const plugin_ptr& plugin, const opsig_op& op, op_batch& batch) {
  const auto def = std::make_unique<op_def>(in.string(op.name, "its name"), location{"", 0, 0});
  foreign_engine engine;
  engine.origins = op_reader(in, *def).read(op);
  engine.run = [plugin](rule_context& context) { forward_call(*plugin, rule_access::state(context)); };
  if (in.ok()) batch_access::add(batch, *def, std::move(engine));
}

inline result<op_batch> read_plugin(const plugin_ptr& plugin) {
  const opsig_plugin* self = plugin.get();
  const size_t count = self->op_count(self);
  if (count > limits::ops)
    return diagnostic(errc::bad_plugin, to_text("it has ", count, " ops, and the limit is ", limits::ops));
  op_batch batch;
  reader in(errc::bad_plugin);
  scratch room;
  for (size_t i = 0; i < count; ++i) {
    const opsig_op* op = nullptr;
    const bool readable = ask(in, room, op, [&](opsig_storage* storage) { return self->op_at(self, i, storage, &op); });
    if (readable) read_op(in, plugin, *op, batch);
    if (in.ok()) continue;
    diagnostic error(errc::bad_plugin, in.error().message());
    return readable && op->name != nullptr ? error.in_op(op->name) : error.in_op(to_text("op ", i));
  }
  const opsig_aliases* aliases = nullptr;
  if (ask(in, room, aliases, [&](opsig_storage* storage) { return self->aliases(self, storage, &aliases); }))
    for (const opsig_alias* next : in.structs(aliases->items, aliases->count, "aliases"))
      batch.add(alias_view{in.string(next->from, "an alias"), in.string(next->to, "the target of an alias"),
                           next->is_mount != 0});
  if (!in.ok()) return diagnostic(errc::bad_plugin, in.error().message());
  return batch;
}

}  // namespace detail::abi

// Loads plugins into an op table. Each plugin's ops and aliases are added all together or not at all, and its own
// engine checks their calls. The table keeps the plugins open, so the loader need not outlive it. Any threads may load
// at once.
class plugin_loader {
 public:
  // What is loaded must not collide with `others` either.
  explicit plugin_loader(op_table& into OPSIG_DETAIL_VIEWED, registry_view others = {})
      : table_(into), others_(others) {}

  // To load the same file again does nothing; a rebuilt one is another plugin. Every error has the path as its place.
  batch_result load(const std::string& path) {
    if (path.find('\0') != std::string::npos) return refusal("its path holds a NUL", path);
    const auto library = std::shared_ptr<opsig_library>(new opsig_library{}, [](opsig_library* opened) {
      opsig_close(opened);
      delete opened;
    });
    if (opsig_open(path.c_str(), library.get()) != OPSIG_OK) return refusal(library->error, path);
    return add({library, library->plugin}, path);
  }

  // For a table of functions that is already in the process, and outlives the op table.
  batch_result load(const opsig_plugin& plugin) {
    char error[128];
    if (opsig_check_plugin(&plugin, error, sizeof error) == 0) return refusal(error, "");
    return add({std::shared_ptr<void>(), &plugin}, "");
  }

 private:
  static batch_result refusal(std::string_view why, std::string_view path) {
    return batch_result({diagnostic(errc::bad_plugin, text("cannot load the plugin: ") << why).at({path, 0, 0})});
  }

  batch_result add(const detail::abi::plugin_ptr& plugin, std::string_view path) {
    const std::lock_guard one_at_a_time(lock_);
    if (std::find(loaded_.begin(), loaded_.end(), plugin) != loaded_.end()) return batch_result({});
    const result<op_batch> batch = detail::abi::read_plugin(plugin);
    if (!batch) return refusal(batch.error().message(), path);
    loaded_.reserve(loaded_.size() + 1);
    std::vector<diagnostic> errors = table_.add(*batch, others_).errors();
    if (errors.empty()) loaded_.push_back(plugin);
    for (diagnostic& error : errors) error.at({path, 0, 0});
    return batch_result(std::move(errors));
  }

  op_table& table_;
  registry_view others_;
  std::mutex lock_;
  std::vector<detail::abi::plugin_ptr> loaded_;
};

}  // namespace opsig::inline v2
