/* Uses a plugin from plain C99. usage: consumer PLUGIN */
#include <opsig/abi/open.h>
#include <stdlib.h>

#define CHECK(condition) check((condition) != 0, #condition, __LINE__)
#define SAME(a, b) CHECK(strcmp(a, b) == 0)

static int checks;
static char memory[1 << 16];
static opsig_storage storage = OPSIG_STORAGE(memory, sizeof memory);
static const opsig_plugin* plugin;

static void check(int holds, const char* condition, int line) {
  ++checks;
  if (holds) return;
  printf("consumer.c:%d: %s does not hold\n", line, condition);
  exit(1);
}

static const opsig_op* find(const char* name, int32_t version) {
  const opsig_op* op = NULL;
  CHECK(plugin->find(plugin, name, version, &storage, &op) == OPSIG_OK);
  return op;
}

static void fields_are_in_definition_order(void) {
  const opsig_op* op = find("t.reference", OPSIG_NEWEST);
  CHECK(op->input_count == 3);
  CHECK(op->inputs[0]->kind == 0);
  CHECK(op->inputs[1]->kind == 1);
  CHECK(op->inputs[2]->kind == 2);
  CHECK(op->output_count == 3);
  CHECK(op->outputs[0]->kind == 0);
  CHECK(op->outputs[1]->kind == 1);
  CHECK(op->outputs[2]->kind == 2);
  CHECK(op->attr_count == 2);
  CHECK(!op->attrs[0]->is_required);
  CHECK(op->attrs[1]->is_required);
  SAME(op->inputs[1]->name, "bias");
  SAME(op->attrs[0]->name, "z_attr");
  SAME(op->attrs[0]->type, "VT_INT");
  SAME(op->attrs[1]->name, "a_attr");
  SAME(op->attrs[1]->type, "VT_FLOAT");
  op = find("t.nothing", OPSIG_NEWEST);
  CHECK(op->input_count == 0);
  CHECK(!op->inputs);
  CHECK(!op->attrs);
  CHECK(!op->outputs);
  CHECK(!op->regions);
  CHECK(!op->notes);
  SAME(op->doc, "");
}

static void the_rest_of_the_signature_is_there(void) {
  const opsig_op* op = find("t.nn.pool", OPSIG_NEWEST);
  SAME(op->type_vars[0]->pattern, "f16|f32");
  SAME(op->outputs[0]->pattern, "T[N, C, L / size]");
  SAME(op->conditions[0], "C % groups == 0");
  SAME(op->attrs[1]->constraints[0]->kind, "between");
  CHECK(op->attrs[1]->constraints[0]->value->integers[1] == 8);
  CHECK(op->attrs[0]->default_value->integer == 2);
  op = find("t.add_", OPSIG_NEWEST);
  CHECK(op->traits == (OPSIG_TRAIT_COMMUTATIVE | OPSIG_TRAIT_WRITES));
  SAME(op->type_vars[2]->promoted_from[1], "B");
  SAME(op->outputs[0]->in_place_of, "a");
  op = find("t.if", OPSIG_NEWEST);
  CHECK(op->has_rule);
  CHECK(op->region_count == 2);
  CHECK(op->regions[1]->kind == OPSIG_INPUT_VARIADIC);
  op = find("t.int", OPSIG_NEWEST);
  CHECK(op->attrs[6]->default_value->count == 2);
  CHECK(memcmp(op->attrs[6]->default_value->bytes, "\0\xff", 2) == 0);
  CHECK(op->attrs[11]->default_value->items[1]->integers[0] == 3);
  CHECK(op->attrs[12]->default_value->integers == NULL);
  SAME(op->attrs[9]->type, "VT_LIST_FLOAT");
  SAME(op->attrs[11]->type, "VT_LIST_LIST_INT");
  SAME(op->attrs[13]->type, "VT_NAMED_ATTRS");
  SAME(op->notes[0]->value, "tests");
}

static void spellings_and_versions_are_listed(void) {
  const opsig_entries* entries = NULL;
  const opsig_aliases* aliases = NULL;
  CHECK(find("legacy.trunc", 3)->since == 1);
  CHECK(find("legacy.trunc", OPSIG_NEWEST)->deprecated_in == 5);
  CHECK(plugin->list(plugin, "legacy", &storage, &entries) == OPSIG_OK);
  CHECK(entries->count == 3);
  CHECK(entries->items[0]->removed_in == 3);
  CHECK(entries->items[1]->since == 4);
  SAME(entries->items[1]->spelling, "legacy.trunc");
  SAME(entries->items[1]->name, "t.old.trunc");
  CHECK(plugin->list(plugin, "t", &storage, &entries) == OPSIG_OK);
  CHECK(entries->count == plugin->op_count(plugin));
  CHECK(plugin->list(plugin, "t.n", &storage, &entries) == OPSIG_OK);
  CHECK(entries->items == NULL);
  CHECK(plugin->versions(plugin, "t.old.trunc", &storage, &entries) == OPSIG_OK);
  CHECK(entries->count == 2);
  CHECK(plugin->aliases(plugin, &storage, &aliases) == OPSIG_OK);
  CHECK(aliases->count == 1);
  SAME(aliases->items[0]->to, "t.old");
}

static void a_failure_leaves_the_output_untouched(void) {
  const opsig_op* const before = find("t.split", OPSIG_NEWEST);
  const opsig_op* op = before;
  CHECK(plugin->find(plugin, "t.splat", OPSIG_NEWEST, &storage, &op) == OPSIG_FAILED);
  SAME(storage.error->code, "unknown_op");
  CHECK(strstr(storage.error->message, "'t.split'") != NULL);
  CHECK(plugin->find(plugin, "", OPSIG_NEWEST, &storage, &op) == OPSIG_FAILED);
  CHECK(plugin->find(plugin, "t.old.gone", OPSIG_NEWEST, &storage, &op) == OPSIG_FAILED);
  CHECK(plugin->op_at(plugin, plugin->op_count(plugin), &storage, &op) == OPSIG_FAILED);
  CHECK(plugin->find(plugin, NULL, OPSIG_NEWEST, &storage, &op) == OPSIG_BAD_ARGUMENT);
  CHECK(plugin->find(plugin, "t.split", OPSIG_NEWEST, NULL, &op) == OPSIG_BAD_ARGUMENT);
  CHECK(plugin->find(plugin, "t.split", OPSIG_NEWEST, &storage, NULL) == OPSIG_BAD_ARGUMENT);
  CHECK(op == before);
  SAME(op->name, "t.split");
}

static void small_storage_learns_the_size(void) {
  const opsig_op* op = NULL;
  opsig_storage small = OPSIG_STORAGE(NULL, 0);
  CHECK(plugin->find(plugin, "t.int", OPSIG_NEWEST, &small, &op) == OPSIG_NO_ROOM);
  CHECK(op == NULL);
  CHECK(small.used == 0);
  char* block = malloc(small.needed + 1);
  opsig_storage unaligned = OPSIG_STORAGE(block + 1, small.needed);
  CHECK(plugin->find(plugin, "t.int", OPSIG_NEWEST, &unaligned, &op) == OPSIG_OK);
  CHECK(plugin->find(plugin, "t.int", OPSIG_NEWEST, &unaligned, &op) == OPSIG_NO_ROOM);
  SAME(op->name, "t.int");
  free(block);
}

static void calls_are_inferred(void) {
  const char* inputs[] = {"f32[B, 2, K]", "f32[64, 10]"};
  const opsig_value size = {.struct_size = sizeof size, .kind = OPSIG_VT_INT, .name = "size", .integer = 0};
  const opsig_value* attrs[] = {&size};
  opsig_call call = {.struct_size = sizeof call, .input_count = 2, .inputs = inputs};
  const opsig_inference* done = NULL;
  CHECK(plugin->infer(plugin, "t.nn.matmul", OPSIG_NEWEST, &call, &storage, &done) == OPSIG_OK);
  SAME(done->results[0]->text, "f32[B, 2, 10]");
  SAME(done->results[0]->dims[0], "B");
  CHECK(done->results[0]->rank == 3);
  CHECK(done->output_groups[0] == 1);
  CHECK(done->assumption_count == 1);
  SAME(done->assumptions[0]->right, "64");

  call.input_count = 1;
  call.attr_count = 1;
  CHECK(plugin->infer(plugin, "t.nn.pool", OPSIG_NEWEST, &call, &storage, &done) == OPSIG_BAD_ARGUMENT);
  call.attrs = attrs;
  CHECK(plugin->infer(plugin, "t.nn.pool", OPSIG_NEWEST, &call, &storage, &done) == OPSIG_FAILED);
  SAME(storage.error->code, "attribute_value");
  SAME(storage.error->field, "size");
  inputs[0] = "f32[";
  CHECK(plugin->infer(plugin, "t.nn.pool", OPSIG_NEWEST, &call, &storage, &done) == OPSIG_FAILED);
  SAME(storage.error->code, "syntax");
  const opsig_value element = {
      .struct_size = sizeof size, .kind = OPSIG_VT_DATA_TYPE, .name = "element", .type = "f33"};
  attrs[0] = &element;
  call.input_count = 0;
  CHECK(plugin->infer(plugin, "t.int", OPSIG_NEWEST, &call, &storage, &done) == OPSIG_FAILED);
  CHECK(strstr(storage.error->message, "t.int: attribute 'element': 'f33' is not an element type") != NULL);
  call.struct_size = 8;
  CHECK(plugin->infer(plugin, "t.nn.pool", OPSIG_NEWEST, &call, &storage, &done) == OPSIG_BAD_ARGUMENT);
}

static opsig_status infer_with_tensor(const char* type, size_t size) {
  const opsig_value weights = {.struct_size = sizeof weights,
                               .kind = OPSIG_VT_TENSOR,
                               .name = "weights",
                               .type = type,
                               .count = size,
                               .bytes = "123456789"};
  const opsig_value* attrs[] = {&weights};
  const opsig_call call = {.struct_size = sizeof call, .attr_count = 1, .attrs = attrs};
  const opsig_inference* done = NULL;
  return plugin->infer(plugin, "t.int", OPSIG_NEWEST, &call, &storage, &done);
}

static void a_tensor_has_the_size_of_its_type(void) {
  CHECK(infer_with_tensor("f32[2]", 8) == OPSIG_OK);
  CHECK(infer_with_tensor("f32[2]", 9) == OPSIG_FAILED);
  CHECK(infer_with_tensor("f32[2]", 3) == OPSIG_FAILED);
  SAME(storage.error->message, "t.int: attribute 'weights': expected 8 bytes of data for f32[2], found 3 bytes");
}

static void a_later_caller_may_have_larger_structs(void) {
  struct {
    opsig_call call;
    size_t added_later;
  } larger = {{.struct_size = sizeof larger}, 0};
  const opsig_inference* done = NULL;
  CHECK(plugin->infer(plugin, "t.nothing", OPSIG_NEWEST, &larger.call, &storage, &done) == OPSIG_OK);
  CHECK(done->result_count == 0);
  CHECK(done->results == NULL);
}

static int32_t has_property(void* user, size_t operand, const char* property) {
  return operand == *(const size_t*)user && strcmp(property, "pinned") != 0;
}

static void operands_have_effects_and_properties(void) {
  const opsig_op* op = find("t.mine.copy", OPSIG_NEWEST);
  CHECK(OPSIG_HAS(opsig_input, op->inputs[1], needs));
  CHECK(op->inputs[0]->effects == OPSIG_TRAIT_READS);
  CHECK(op->inputs[1]->need_count == 2);
  SAME(op->inputs[1]->needs[0], "contiguous");
  SAME(op->outputs[0]->view_of, "from");
  SAME(find("t.mine.channels", OPSIG_NEWEST)->user_traits[0], "acme.slides");

  const char* inputs[] = {"f32[4]", "f32[4]"};
  size_t well_laid_out = 1;
  const opsig_call call = {.struct_size = sizeof call,
                           .input_count = 2,
                           .inputs = inputs,
                           .has_property = has_property,
                           .user = &well_laid_out};
  const opsig_inference* done = NULL;
  CHECK(plugin->infer(plugin, op->name, op->since, &call, &storage, &done) == OPSIG_OK);
  SAME(done->results[0]->text, "f32[4, 2]");
  well_laid_out = 0;
  CHECK(plugin->infer(plugin, op->name, op->since, &call, &storage, &done) == OPSIG_FAILED);
  SAME(storage.error->code, "missing_property");
}

static void an_enum_is_the_name_of_its_enumerator(void) {
  const opsig_op* op = find("t.mine.channels", OPSIG_NEWEST);
  SAME(op->attrs[0]->type, "VT_STRING");
  SAME(op->attrs[0]->default_value->bytes, "nchw");
  SAME(op->attrs[0]->constraints[0]->kind, "one_of");
  SAME(op->attrs[0]->constraints[0]->value->items[1]->bytes, "nhwc");

  const char* inputs[] = {"f32[1, 2, 3, 4]"};
  opsig_value format = {.struct_size = sizeof format, .kind = OPSIG_VT_STRING, .name = "format", .count = 4};
  const opsig_value* attrs[] = {&format};
  const opsig_call call = {
      .struct_size = sizeof call, .input_count = 1, .inputs = inputs, .attr_count = 1, .attrs = attrs};
  const opsig_inference* done = NULL;
  format.bytes = "nhwc";
  CHECK(plugin->infer(plugin, op->name, op->since, &call, &storage, &done) == OPSIG_OK);
  SAME(done->results[0]->text, "f32[4]");
  format.bytes = "nhcw";
  CHECK(plugin->infer(plugin, op->name, op->since, &call, &storage, &done) == OPSIG_FAILED);
  SAME(storage.error->code, "attribute_value");
}

static void a_branch_has_successors(void) {
  const opsig_op* op = find("t.mine.jump", OPSIG_NEWEST);
  CHECK(op->traits == OPSIG_TRAIT_TERMINATOR);
  CHECK(op->successor_count == 2);
  CHECK(op->successors[1]->kind == OPSIG_INPUT_VARIADIC);
  SAME(op->successors[1]->forwards, "args");

  const char* types[] = {"i8[]"};
  const opsig_block_type bare = {sizeof bare, 0, NULL};
  const opsig_block_type with_argument = {sizeof bare, 1, types};
  const opsig_block_type* blocks[] = {&bare, &with_argument};
  const opsig_call call = {
      .struct_size = sizeof call, .input_count = 1, .inputs = types, .successor_count = 2, .successors = blocks};
  const opsig_inference* done = NULL;
  CHECK(plugin->infer(plugin, op->name, op->since, &call, &storage, &done) == OPSIG_OK);
  blocks[1] = &bare;
  CHECK(plugin->infer(plugin, op->name, op->since, &call, &storage, &done) == OPSIG_FAILED);
  SAME(storage.error->field_kind, "successor");
  blocks[1] = NULL;
  CHECK(plugin->infer(plugin, op->name, op->since, &call, &storage, &done) == OPSIG_BAD_ARGUMENT);
}

/* Released binaries rely on these. A new member goes after the last one, which so never moves. */
static void no_member_has_moved(void) {
  if (sizeof(void*) != 8) return;
  CHECK(offsetof(opsig_value, items) == 72);
  CHECK(offsetof(opsig_type, dims) == 32);
  CHECK(offsetof(opsig_diagnostic, note) == 64);
  CHECK(offsetof(opsig_input, min_count) == 32);
  CHECK(offsetof(opsig_output, origin) == 56);
  CHECK(offsetof(opsig_region, min_count) == 24);
  CHECK(offsetof(opsig_constraint, text) == 24);
  CHECK(offsetof(opsig_attr, is_required) == 64);
  CHECK(offsetof(opsig_type_var, promoted_from) == 40);
  CHECK(offsetof(opsig_note, value) == 16);
  CHECK(offsetof(opsig_op, has_rule) == 164);
  CHECK(offsetof(opsig_entry, removed_in) == 28);
  CHECK(offsetof(opsig_entries, items) == 16);
  CHECK(offsetof(opsig_alias, to) == 16);
  CHECK(offsetof(opsig_aliases, items) == 16);
  CHECK(offsetof(opsig_region_type, results) == 32);
  CHECK(offsetof(opsig_call, region_groups) == 112);
  CHECK(offsetof(opsig_assumption, right) == 24);
  CHECK(offsetof(opsig_inference, assumptions) == 48);
  CHECK(offsetof(opsig_storage, error) == 40);
  CHECK(offsetof(opsig_plugin, parse_type) == 80);
  CHECK(offsetof(opsig_tensor, byte_count) == 40);
  CHECK(offsetof(opsig_context, fail) == 80);
  CHECK(offsetof(opsig_implementation, release) == 40);
  CHECK(offsetof(opsig_host, unbind) == 24);
  CHECK(offsetof(opsig_host, near_miss) == 32);
  /* Each of these starts at the size that its struct had without it, and so in no padding. */
  CHECK(offsetof(opsig_input, effects) == 40);
  CHECK(offsetof(opsig_output, view_of) == 64);
  CHECK(offsetof(opsig_op, user_trait_count) == 168);
  CHECK(offsetof(opsig_call, successor_count) == 120);
}

int main(int argc, char** argv) {
  opsig_library library;
  CHECK(argc == 2);
  CHECK(opsig_open(argv[0], &library) == OPSIG_FAILED);
  CHECK(library.plugin == NULL);
  CHECK(library.error[0] != '\0');
  CHECK(opsig_open(argv[1], &library) == OPSIG_OK);
  plugin = library.plugin;
  fields_are_in_definition_order();
  the_rest_of_the_signature_is_there();
  spellings_and_versions_are_listed();
  a_failure_leaves_the_output_untouched();
  small_storage_learns_the_size();
  calls_are_inferred();
  operands_have_effects_and_properties();
  an_enum_is_the_name_of_its_enumerator();
  a_branch_has_successors();
  a_tensor_has_the_size_of_its_type();
  a_later_caller_may_have_larger_structs();
  no_member_has_moved();

  const opsig_op* kept = find("t.nn.matmul", OPSIG_NEWEST);
  opsig_close(&library);
  SAME(kept->inputs[0]->doc, "The left side.");
  printf("%d conditions hold\n", checks);
  return 0;
}
