/* A host that was built on the release's headers opens today's plugin. usage: old_host PLUGIN */
#include <opsig/abi/open.h>
#include <stdlib.h>

#define CHECK(condition) check((condition) != 0, #condition, __LINE__)
#define SAME(a, b) CHECK(strcmp(a, b) == 0)

enum { junk = 0xa5, junk_size = 64 };

/* Today's plugin must neither read nor write past the structs that this host knows. */
static struct {
  opsig_storage storage;
  unsigned char after[junk_size];
} room;
static char memory[1 << 17];
static const opsig_plugin* plugin;

static void check(int holds, const char* condition, int line) {
  if (holds) return;
  printf("old_host.c:%d: %s does not hold\n", line, condition);
  exit(1);
}

static const opsig_op* find(const char* name, int32_t version) {
  const opsig_op* op = NULL;
  CHECK(plugin->find(plugin, name, version, &room.storage, &op) == OPSIG_OK);
  return op;
}

static opsig_status infer(const char* name, opsig_call call, const opsig_inference** out) {
  struct {
    opsig_call call;
    unsigned char after[junk_size];
  } padded;
  memset(&padded, junk, sizeof padded);
  padded.call = call;
  padded.call.struct_size = sizeof call;
  return plugin->infer(plugin, name, OPSIG_NEWEST, &padded.call, &room.storage, out);
}

static void views(void) {
  const opsig_op* op = find("nn.pool", OPSIG_NEWEST);
  CHECK(op->inputs[1]->kind == OPSIG_INPUT_OPTIONAL);
  SAME(op->inputs[1]->pattern, "f32[into C]");
  CHECK(op->outputs[1]->origin == OPSIG_ORIGIN_PARTIAL);
  SAME(op->attrs[1]->type, "VT_INT");
  SAME(op->attrs[1]->constraints[0]->kind, "between");
  CHECK(op->attrs[1]->constraints[0]->value->integers[1] == 8);
  SAME(op->attrs[2]->default_value->bytes, "max");
  SAME(op->conditions[0], "C % groups == 0");
  op = find("nn.matmul", OPSIG_NEWEST);
  SAME(op->doc, "Matrix product.");
  SAME(op->notes[0]->value, "algebra");
  SAME(op->type_vars[0]->pattern, "f16|f32");
  op = find("nn.if", OPSIG_NEWEST);
  SAME(op->regions[1]->name, "else");
  CHECK(op->has_rule);
  CHECK(find("nn.add", OPSIG_NEWEST)->traits == (OPSIG_TRAIT_PURE | OPSIG_TRAIT_COMMUTATIVE));
  CHECK(find("nn.clip", 2)->deprecated_in == 2);
}

static void lists(void) {
  const opsig_op* op = NULL;
  const opsig_entries* entries = NULL;
  const opsig_aliases* aliases = NULL;
  CHECK(plugin->op_count(plugin) == 19);
  CHECK(plugin->op_at(plugin, 18, &room.storage, &op) == OPSIG_OK);
  CHECK(plugin->list(plugin, "legacy", &room.storage, &entries) == OPSIG_OK);
  SAME(entries->items[0]->name, "nn.act.relu");
  CHECK(plugin->versions(plugin, "nn.clip", &room.storage, &entries) == OPSIG_OK);
  CHECK(entries->items[0]->since == 3);
  CHECK(plugin->aliases(plugin, &room.storage, &aliases) == OPSIG_OK);
  SAME(aliases->items[0]->to, "nn.act");
}

static void calls(void) {
  const opsig_inference* inferred = NULL;
  const char* matrices[] = {"f32[B, K]", "f32[64, 10]"};
  CHECK(infer("nn.matmul", (opsig_call){.input_count = 2, .inputs = matrices}, &inferred) == OPSIG_OK);
  SAME(inferred->results[0]->text, "f32[B, 10]");
  SAME(inferred->results[0]->dims[0], "B");
  SAME(inferred->assumptions[0]->left, "K");
  SAME(inferred->assumptions[0]->relation, "==");

  const opsig_value axis = {.struct_size = sizeof axis, .kind = OPSIG_VT_INT, .name = "axis", .integer = 1};
  const opsig_value* attrs[] = {&axis};
  const opsig_call joined = {.input_count = 2, .inputs = matrices, .attr_count = 1, .attrs = attrs};
  CHECK(infer("nn.concat", joined, &inferred) == OPSIG_OK);
  SAME(inferred->results[0]->text, "f32[64, K + 10]");

  const char* condition[] = {"bool[]"};
  const opsig_region_type branch = {.struct_size = sizeof branch, .result_count = 1, .results = matrices};
  const opsig_region_type* regions[] = {&branch, &branch};
  const opsig_call chosen = {.input_count = 1, .inputs = condition, .region_count = 2, .regions = regions};
  CHECK(infer("nn.if", chosen, &inferred) == OPSIG_OK);
  SAME(inferred->results[0]->text, "f32[B, K]");

  CHECK(infer("nn.act.relu", (opsig_call){.input_count = 1, .inputs = condition}, &inferred) == OPSIG_FAILED);
  SAME(room.storage.error->code, "type_mismatch");
  SAME(room.storage.error->field, "x");

  const opsig_type* type = NULL;
  CHECK(plugin->parse_type(plugin, "i8[N+N]", &room.storage, &type) == OPSIG_OK);
  SAME(type->text, "i8[2*N]");
}

int main(int count, char** arguments) {
  opsig_library library;
  CHECK(count == 2);
  if (opsig_open(arguments[1], &library) != OPSIG_OK) check(0, library.error, __LINE__);
  plugin = library.plugin;
  memset(&room, junk, sizeof room);
  room.storage = (opsig_storage)OPSIG_STORAGE(memory, sizeof memory);
  views();
  lists();
  calls();
  for (size_t i = 0; i < junk_size; ++i) CHECK(room.after[i] == junk);
  opsig_close(&library);
  return 0;
}
