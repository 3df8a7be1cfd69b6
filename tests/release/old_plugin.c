/* A plugin with one op, built on the release's header, so its structs stay as short as they were.
 *
 * What lies past the last member of each is junk, which a reader meets if it takes a later member for granted. */
#include <opsig/abi/opsig.h>
#include <string.h>

enum { junk = 0xa5, junk_size = 64, alignment = 16, largest_answer = 8192, longest_text = 200 };

/* The caller has made sure of the room. */
static void* put(opsig_storage* storage, const void* from, size_t size) {
  char* at = (char*)storage->data + storage->used;
  at += (alignment - (uintptr_t)at % alignment) % alignment;
  memcpy(at, from, size);
  memset(at + size, junk, junk_size);
  storage->used = (size_t)(at - (char*)storage->data) + size + junk_size;
  return at;
}

#define END_OF(type, member) (offsetof(type, member) + sizeof(((type*)NULL)->member))
#define NEW(type, last, ...) ((const type*)put(storage, &(type){sizeof(type), __VA_ARGS__}, END_OF(type, last)))
#define ONE(type, item) ((const type* const*)put(storage, &(const type*){item}, sizeof(const type*)))
#define TEXT(chars) ((const char*)put(storage, chars, strlen(chars) + 1))

static int lacks_room(opsig_storage* storage) {
  if (storage->capacity - storage->used >= largest_answer) return 0;
  storage->needed = largest_answer;
  return 1;
}

static opsig_status fail(opsig_storage* storage, const char* code, const char* message) {
  const char* none = TEXT("");
  const char* sentence = TEXT(message);
  const char* name = TEXT(code);
  storage->error = NEW(opsig_diagnostic, note, name, sentence, none, none, none, none, none, sentence);
  return OPSIG_FAILED;
}

static int is_ours(const char* name) { return strcmp(name, "old.scale") == 0 || strcmp(name, "older.scale") == 0; }

static size_t op_count(const opsig_plugin* self) {
  (void)self;
  return 1;
}

static opsig_status op_at(const opsig_plugin* self, size_t index, opsig_storage* storage, const opsig_op** out) {
  if (index >= op_count(self)) return OPSIG_BAD_ARGUMENT;
  if (lacks_room(storage)) return OPSIG_NO_ROOM;
  const char* none = TEXT("");
  const char* pattern = TEXT("T[N]");
  const opsig_type_var* var = NEW(opsig_type_var, promoted_from, 0, TEXT("T"), none, TEXT("f16|f32"), 0, NULL);
  const opsig_input* x = NEW(opsig_input, min_count, OPSIG_INPUT_REQUIRED, TEXT("x"), none, pattern, 1);
  const opsig_output* y =
      NEW(opsig_output, origin, OPSIG_OUTPUT_REQUIRED, TEXT("y"), none, pattern, 1, none, none, OPSIG_ORIGIN_INFERRED);
  const opsig_value* two = NEW(opsig_value, items, .kind = OPSIG_VT_FLOAT, .name = none, .real = 2, .type = none);
  const opsig_attr* factor = NEW(opsig_attr, is_required, OPSIG_VT_FLOAT, TEXT("factor"), none, TEXT("VT_FLOAT"), two,
                                 TEXT("2.0"), 0, NULL, 0);
  *out = NEW(opsig_op, has_rule, .since = 1, .name = TEXT("old.scale"), .input_count = 1, .inputs = ONE(opsig_input, x),
             .attr_count = 1, .attrs = ONE(opsig_attr, factor), .output_count = 1, .outputs = ONE(opsig_output, y),
             .type_var_count = 1, .type_vars = ONE(opsig_type_var, var), .doc = TEXT("Scales a vector."),
             .text = TEXT("old.scale<T: f16|f32>(x: T[N]; factor: float = 2.0) -> (y: T[N])"), .advice = none,
             .traits = OPSIG_TRAIT_PURE);
  return OPSIG_OK;
}

static opsig_status find(const opsig_plugin* self, const char* name, int32_t version, opsig_storage* storage,
                         const opsig_op** out) {
  if (lacks_room(storage)) return OPSIG_NO_ROOM;
  if (!is_ours(name) || version < 1) return fail(storage, "unknown_op", "unknown op");
  return op_at(self, 0, storage, out);
}

static opsig_status answer_entries(const char* const* spellings, size_t count, opsig_storage* storage,
                                   const opsig_entries** out) {
  const opsig_entry* items[2];
  if (lacks_room(storage)) return OPSIG_NO_ROOM;
  for (size_t i = 0; i < count; ++i)
    items[i] = NEW(opsig_entry, removed_in, TEXT(spellings[i]), TEXT("old.scale"), 1, 0);
  *out = NEW(opsig_entries, items, count, count == 0 ? NULL : put(storage, items, count * sizeof(void*)));
  return OPSIG_OK;
}

static opsig_status list(const opsig_plugin* self, const char* prefix, opsig_storage* storage,
                         const opsig_entries** out) {
  const char* spellings[2];
  size_t count = 0;
  (void)self;
  if (*prefix == '\0' || strcmp(prefix, "old") == 0) spellings[count++] = "old.scale";
  if (*prefix == '\0' || strcmp(prefix, "older") == 0) spellings[count++] = "older.scale";
  return answer_entries(spellings, count, storage, out);
}

static opsig_status versions(const opsig_plugin* self, const char* name, opsig_storage* storage,
                             const opsig_entries** out) {
  (void)self;
  return answer_entries(&name, is_ours(name) ? 1 : 0, storage, out);
}

static opsig_status aliases(const opsig_plugin* self, opsig_storage* storage, const opsig_aliases** out) {
  (void)self;
  if (lacks_room(storage)) return OPSIG_NO_ROOM;
  const opsig_alias* older = NEW(opsig_alias, to, 0, TEXT("older"), TEXT("old"));
  *out = NEW(opsig_aliases, items, 1, ONE(opsig_alias, older));
  return OPSIG_OK;
}

/* It knows only the types that its op takes. */
static opsig_status parse_type(const opsig_plugin* self, const char* text, opsig_storage* storage,
                               const opsig_type** out) {
  const size_t size = strlen(text);
  char extent[longest_text] = "";
  (void)self;
  if (lacks_room(storage)) return OPSIG_NO_ROOM;
  const int is_half = strncmp(text, "f16[", 4) == 0;
  const int is_float = is_half || strncmp(text, "f32[", 4) == 0;
  if (!is_float || size >= longest_text || text[size - 1] != ']' || strchr(text, ',') != NULL)
    return fail(storage, "type_mismatch", "only a vector of f16 or f32 will do");
  memcpy(extent, text + 4, size - 5);
  const char* dim = TEXT(extent);
  const char* element = is_half ? "f16" : "f32";
  *out = NEW(opsig_type, dims, 1, TEXT(text), TEXT("tensor"), TEXT(element), ONE(char, dim));
  return OPSIG_OK;
}

static opsig_status infer(const opsig_plugin* self, const char* name, int32_t version, const opsig_call* call,
                          opsig_storage* storage, const opsig_inference** out) {
  const uint32_t group = 1;
  const opsig_type* result = NULL;
  if (!OPSIG_HAS(opsig_call, call, region_groups)) return OPSIG_BAD_ARGUMENT;
  if (lacks_room(storage)) return OPSIG_NO_ROOM;
  if (!is_ours(name) || version < 1) return fail(storage, "unknown_op", "unknown op");
  if (call->input_count != 1) return fail(storage, "operand_count", "it takes one operand");
  const opsig_status status = parse_type(self, call->inputs[0], storage, &result);
  if (status != OPSIG_OK) return status;
  *out = NEW(opsig_inference, assumptions, 1, ONE(opsig_type, result), 1, put(storage, &group, sizeof group), 0, NULL);
  return OPSIG_OK;
}

/* Filled while the library loads, so that any thread may ask for it. */
static struct {
  opsig_plugin table;
  unsigned char after[junk_size];
} padded = {{sizeof(opsig_plugin), OPSIG_ABI_VERSION, "0.1.0", NULL, op_count, op_at, find, list, versions, aliases,
             infer, parse_type},
            {0}};

__attribute__((constructor)) static void add_junk(void) { memset(padded.after, junk, junk_size); }

const opsig_plugin* opsig_get_plugin(void) { return &padded.table; }
