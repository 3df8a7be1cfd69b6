// Makes and fills the table behind an opsig.Table.
#include "table.hpp"

#include <opsig/abi/export.hpp>

#include "rows.hpp"

namespace opsig::native {

table::table(const std::vector<std::string>& directories) : op_tables(directories), functions(as_plugin(&ops)) {}

// A rule in Python calls `reply` with the type of each result in turn, or once with a failure.
using rule_reply = void (*)(void* listener, bool is_failure, const char* text);
using python_rule = void (*)(const opsig_call* call, void* listener, rule_reply reply);

struct declared_op {
  const opsig_op* view;
  const char* file;
  std::uint32_t line;
  python_rule verify;  // either may be null
  python_rule infer;
};

namespace {

void send_errors(const rows& send, const batch_result& outcome) {
  for (const diagnostic& error : outcome.errors()) send({"error", code_name(error.code()), to_text(error)});
}

struct rule_listener {
  rule_context& call;
  std::size_t result_count = 0;

  static void hear(void* self, bool is_failure, const char* text) noexcept {
    static_cast<rule_listener*>(self)->take(is_failure, text);
  }
  void take(bool is_failure, std::string_view said) {
    if (is_failure) return call.fail(said);
    const result<type> parsed = parse_type(said);
    if (!parsed) return call.fail("its rule gives ", detail::named(said), ", which is no type");
    if (result_count < call.result_count()) call.set_result(result_count, *parsed);
    ++result_count;
  }
};

void run_rule(python_rule rule, bool gives_results, rule_context& context) {
  const detail::call_state& state = detail::rule_access::state(context);
  std::vector<std::uint32_t> groups;
  std::vector<type> operands;
  for (const input_field input : state.op.inputs()) {
    const type_range group = context.inputs(input.name());
    groups.push_back(static_cast<std::uint32_t>(group.size()));
    operands.insert(operands.end(), group.begin(), group.end());
  }
  call grouped = state.args;
  grouped.inputs = operands;
  grouped.input_groups = groups;
  detail::abi::scratch room;
  const opsig_call sent = room.write([&](detail::abi::writer& out) { return write_call(out, grouped); });

  rule_listener listener{context};
  rule(&sent, &listener, rule_listener::hear);
  if (gives_results && context.ok() && listener.result_count != context.result_count())
    context.fail("its rule gives ", detail::counted{listener.result_count, "type"}, " for ",
                 detail::counted{context.result_count(), "result"});
}

std::function<void(rule_context&)> closure_of(python_rule rule, bool gives_results) {
  if (rule == nullptr) return {};
  return [=](rule_context& context) { run_rule(rule, gives_results, context); };
}

void declare(table& into, std::span<const declared_op> declared, const rows& send) {
  op_batch batch;
  for (const declared_op& next : declared) {
    detail::abi::reader in(errc::bad_declaration);
    const auto def = std::make_unique<op_def>(next.view->name, location{next.file, next.line, 0});
    detail::abi::op_reader(in, *def).read(*next.view);
    if (!in.ok()) return send_errors(send, batch_result({diagnostic(in.error()).in_op(next.view->name)}));
    batch.add(*def, {closure_of(next.verify, false), closure_of(next.infer, true)});
  }
  send_errors(send, into.added.add(batch, into.all));
}

}  // namespace

// With null for `directories`, they are those of the environment.
OPSIG_NATIVE(new_table)(rows send, const char* const* directories, table** made, const opsig_plugin** functions) {
  send.answer([&] {
    *made =
        new table(directories == nullptr ? plugin_path::directories_of_environment() : strings_until_null(directories));
    *functions = &(*made)->functions;
  });
}

OPSIG_NATIVE(delete_table)(rows /*send*/, const table* old) { delete old; }

OPSIG_NATIVE(load)(rows send, table* into, const opsig_plugin* plugin) {
  send.answer([&] { send_errors(send, into->loader.load(*plugin)); });
}

OPSIG_NATIVE(alias)(rows send, table* into, const char* from, const char* to) {
  send.answer([&] { send_errors(send, into->path.alias(from, to)); });
}

OPSIG_NATIVE(declare)(rows send, table* into, const declared_op* ops, std::size_t count) {
  send.answer([&] { declare(*into, {ops, count}, send); });
}

}  // namespace opsig::native
