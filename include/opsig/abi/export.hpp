// Makes a shared object a plugin: the table of C functions, answered by this binary's own engine.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/abi/entries.hpp>
#include <opsig/abi/guard.hpp>
#include <opsig/abi/spellings.hpp>
#include <opsig/abi/write_op.hpp>

// Makes a shared object a plugin that has these ops. Write it once, at namespace scope.
// Nothing runs when the shared object is loaded.
#define OPSIG_EXPORT(...)                                                                           \
  extern "C" OPSIG_DETAIL_EXPORTED const ::opsig_plugin* opsig_get_plugin() noexcept;               \
  extern "C" const ::opsig_plugin* opsig_get_plugin() noexcept {                                    \
    static const ::opsig::registry_view opsig_exported_ops = __VA_ARGS__;                           \
    static constexpr ::opsig_plugin opsig_exported_table = ::opsig::as_plugin(&opsig_exported_ops); \
    return &opsig_exported_table;                                                                   \
  }

namespace opsig::inline v2 {
namespace detail::abi {

// One call of a function in the table.
template <class Answer>
class request {
 public:
  request(opsig_storage& storage OPSIG_DETAIL_VIEWED, const Answer** out) : storage_(storage), out_(out) {}

  reader in{errc::bad_encoding};

  template <class Write>
  opsig_status answer(Write write) {
    writer to(storage_);
    const Answer* written = write(to);
    if (!to.commit(storage_)) return OPSIG_NO_ROOM;
    *out_ = written;
    return OPSIG_OK;
  }
  opsig_status fail(const diagnostic& error, opsig_status status = OPSIG_FAILED) {
    writer to(storage_);
    const opsig_diagnostic* written = write_diagnostic(to, error);
    if (!to.commit(storage_)) return OPSIG_NO_ROOM;
    storage_.error = written;
    return status;
  }
  opsig_status refuse() { return fail(in.error(), in.is_malformed() ? OPSIG_BAD_ARGUMENT : OPSIG_FAILED); }

 private:
  opsig_storage& storage_;
  const Answer** out_;
};

template <class Answer, class Body>
opsig_status serve(const opsig_plugin* self, opsig_storage* storage, const Answer** out, Body body) noexcept {
  if (!is_complete(storage)) return OPSIG_BAD_ARGUMENT;
  storage->error = nullptr;
  if (storage->used > storage->capacity || (storage->data == nullptr && storage->capacity != 0))
    return OPSIG_BAD_ARGUMENT;
  request<Answer> asked(*storage, out);
  if (self == nullptr) asked.in.refuse("self is null");
  if (out == nullptr) asked.in.refuse("out is null");
  if (!asked.in.ok()) return asked.refuse();
  const registry_view& ops = *static_cast<const registry_view*>(self->state);
  return guarded([&] { return body(ops, asked); },
                 [&](std::string_view what) { return asked.fail(diagnostic(errc::bad_rule, what)); });
}

inline size_t op_count(const opsig_plugin* self) noexcept {
  return self == nullptr ? 0 : static_cast<const registry_view*>(self->state)->size();
}

inline opsig_status op_at(const opsig_plugin* self, size_t index, opsig_storage* storage,
                          const opsig_op** out) noexcept {
  return serve(self, storage, out, [&](const registry_view& ops, request<opsig_op>& asked) {
    if (index >= ops.size())
      return asked.fail(diagnostic(errc::unknown_op, to_text("there is no op ", index, " among ", ops.size())));
    return asked.answer([&](writer& to) { return write_op(to, ops[index]); });
  });
}

inline opsig_status find(const opsig_plugin* self, const char* name, int32_t version, opsig_storage* storage,
                         const opsig_op** out) noexcept {
  return serve(self, storage, out, [&](const registry_view& ops, request<opsig_op>& asked) {
    const lookup found = ops.find(asked.in.string(name, "the name"), version);
    if (!asked.in.ok()) return asked.refuse();
    if (!found) return asked.fail(found.error());
    return asked.answer([&](writer& to) { return write_op(to, *found); });
  });
}

// `each` calls its argument with the spelling and the op of each entry.
template <class Each>
const opsig_entries* write_entries(writer& to, Each each) {
  buffer<const opsig_entry*, 16> all;
  each([&](std::string_view spelling, const op_view& op) {
    const char* written = to.string(spelling);
    const char* name = spelling == op.name() ? written : to.string(op.name());
    all.push_back(to.object(opsig_entry{sizeof(opsig_entry), written, name, op.since(), op.removed_in()}));
  });
  return to.object(
      opsig_entries{sizeof(opsig_entries), all.size(), to.array(all.size(), [&](size_t i) { return all[i]; })});
}

inline opsig_status list_spellings(const opsig_plugin* self, const char* prefix, opsig_storage* storage,
                                   const opsig_entries** out) noexcept {
  return serve(self, storage, out, [&](const registry_view& ops, request<opsig_entries>& asked) {
    const std::string_view below = asked.in.string(prefix, "the prefix");
    if (!asked.in.ok()) return asked.refuse();
    return asked.answer(
        [&](writer& to) { return write_entries(to, [&](const auto& add) { each_spelling(ops, below, add); }); });
  });
}

inline opsig_status list_versions(const opsig_plugin* self, const char* name, opsig_storage* storage,
                                  const opsig_entries** out) noexcept {
  return serve(self, storage, out, [&](const registry_view& ops, request<opsig_entries>& asked) {
    const op_range versions = ops.versions(asked.in.string(name, "the name"));
    if (!asked.in.ok()) return asked.refuse();
    if (versions.empty()) return asked.fail(ops.find(name).error());
    return asked.answer([&](writer& to) {
      return write_entries(to, [&](const auto& add) {
        for (const op_view op : versions) add(name, op);
      });
    });
  });
}

inline const opsig_alias* write_alias(writer& to, const alias_view& alias) {
  return to.object(
      opsig_alias{sizeof(opsig_alias), alias.is_mount ? 1 : 0, to.string(alias.from), to.string(alias.to)});
}

inline opsig_status list_aliases(const opsig_plugin* self, opsig_storage* storage, const opsig_aliases** out) noexcept {
  return serve(self, storage, out, [&](const registry_view& ops, request<opsig_aliases>& asked) {
    return asked.answer([&](writer& to) {
      auto made = sized<opsig_aliases>();
      made.items = to.each(made.count, ops.aliases(), write_alias);
      return to.object(made);
    });
  });
}

// Gives `body` the op and the call, if both can be read.
template <class Answer, class Body>
opsig_status serve_call(const opsig_plugin* self, const char* name, int32_t version, const opsig_call* c_call,
                        opsig_storage* storage, const Answer** out, Body body) noexcept {
  return serve(self, storage, out, [&](const registry_view& ops, request<Answer>& asked) {
    const lookup found = ops.find(asked.in.string(name, "the name"), version);
    if (!asked.in.check(c_call, "the call")) return asked.refuse();
    if (!found) return asked.fail(found.error());
    const received_call args(asked.in, *c_call);
    if (!asked.in.ok()) {
      asked.in.blame(found->name());
      return asked.refuse();
    }
    return body(op_view(*found), args.get(), asked);
  });
}

inline opsig_status infer_call(const opsig_plugin* self, const char* name, int32_t version, const opsig_call* c_call,
                               opsig_storage* storage, const opsig_inference** out) noexcept {
  const auto infer = [](const op_view& op, const call& args, request<opsig_inference>& asked) {
    inference outcome;
    call_state state(op, args, outcome);
    if (!check_call(state)) return asked.fail(outcome.error());
    return asked.answer([&](writer& to) { return write_inference(to, state); });
  };
  return serve_call(self, name, version, c_call, storage, out, infer);
}

inline opsig_status enter_region(const opsig_plugin* self, const char* name, int32_t version, const opsig_call* c_call,
                                 size_t region, opsig_storage* storage, const opsig_region_entry** out) noexcept {
  const auto enter = [region](const op_view& op, call args, request<opsig_region_entry>& asked) {
    if (region >= args.regions.size()) {
      asked.in.refuse("the call has no region ", region);
      return asked.refuse();
    }
    buffer<type, 4> stated;
    for (const type& argument : args.regions[region].arguments) stated.push_back(argument);
    region_entry entry;
    entry_access::ask(entry, region, stated);
    const call_setting setting{.entry = &entry};
    args.setting = &setting;
    inference outcome;
    call_state state(op, args, outcome);
    if (may_enter_regions(op) && !check_call(state)) return asked.fail(outcome.error());
    return asked.answer([&](writer& to) { return write_entry(to, entry); });
  };
  return serve_call(self, name, version, c_call, storage, out, enter);
}

inline opsig_status parse_spelling(const opsig_plugin* self, const char* spelling, opsig_storage* storage,
                                   const opsig_type** out) noexcept {
  return serve(self, storage, out, [&](const registry_view&, request<opsig_type>& asked) {
    const type parsed = asked.in.parsed_type(spelling);
    if (!asked.in.ok()) return asked.refuse();
    return asked.answer([&](writer& to) { return write_type(to, parsed); });
  });
}

}  // namespace detail::abi

// The C table for any ops, as for C code in the same program. `*ops` must outlive it.
constexpr opsig_plugin as_plugin(const registry_view* ops OPSIG_DETAIL_VIEWED) {
  namespace abi = detail::abi;
  return {sizeof(opsig_plugin), OPSIG_ABI_VERSION, OPSIG_VERSION,   ops,
          abi::op_count,        abi::op_at,        abi::find,       abi::list_spellings,
          abi::list_versions,   abi::list_aliases, abi::infer_call, abi::parse_spelling,
          abi::enter_region};
}

}  // namespace opsig::inline v2
