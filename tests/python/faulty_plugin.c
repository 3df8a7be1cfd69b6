/* A plugin written by hand, with the one fault that the variable FAULT names. Without any it has the op t.op. */
#include <opsig/abi/opsig.h>
#include <stdlib.h>
#include <string.h>

static int has(const char* fault) {
  const char* wanted = getenv("FAULT"); /* NOLINT(concurrency-mt-unsafe): the test has one thread */
  return wanted != NULL && strcmp(wanted, fault) == 0;
}

static opsig_status find(const opsig_plugin* self, const char* name, int32_t version, opsig_storage* storage,
                         const opsig_op** out) {
  static opsig_input input = {.struct_size = sizeof input};
  static const opsig_input* inputs[1];
  static opsig_op op = {.since = 1, .name = "t.op", .input_count = 1};
  (void)self;
  (void)name;
  (void)version;
  (void)storage;
  input.name = has("code_as_name") ? "x=exit()" : "x";
  if (has("null_name")) input.name = NULL;
  input.kind = has("unknown_kind") ? 7 : OPSIG_INPUT_REQUIRED;
  inputs[0] = has("null_item") ? NULL : &input;
  op.inputs = has("null_array") ? NULL : inputs;
  op.struct_size = has("grown_op") ? sizeof op + 64 : sizeof op;
  if (has("short_op")) op.struct_size = 16;
  *out = has("null_answer") ? NULL : &op;
  if (has("never_room")) return OPSIG_NO_ROOM;
  return has("silent_failure") ? OPSIG_FAILED : OPSIG_OK;
}

static opsig_status list(const opsig_plugin* self, const char* prefix, opsig_storage* storage,
                         const opsig_entries** out) {
  static const opsig_entry entry = {sizeof entry, "t.op", "t.op", 1, 0};
  static const opsig_entry* const items[] = {&entry};
  static const opsig_entries entries = {sizeof entries, 1, items};
  (void)self;
  (void)prefix;
  (void)storage;
  *out = &entries;
  return OPSIG_OK;
}

static opsig_status infer(const opsig_plugin* self, const char* name, int32_t version, const opsig_call* call,
                          opsig_storage* storage, const opsig_inference** out) {
  (void)self;
  (void)name;
  (void)version;
  (void)call;
  (void)storage;
  (void)out;
  return OPSIG_FAILED;
}

static opsig_status parse_type(const opsig_plugin* self, const char* text, opsig_storage* storage,
                               const opsig_type** out) {
  (void)self;
  (void)text;
  (void)storage;
  (void)out;
  return OPSIG_FAILED;
}

const opsig_plugin* opsig_get_plugin(void) {
  static opsig_plugin plugin = {.list = list, .infer = infer, .parse_type = parse_type};
  plugin.struct_size = has("short_table") ? 8 : sizeof plugin;
  plugin.abi_version = has("future") ? OPSIG_ABI_VERSION + 1 : OPSIG_ABI_VERSION;
  plugin.find = has("null_function") ? NULL : find;
  return has("null_table") ? NULL : &plugin;
}
