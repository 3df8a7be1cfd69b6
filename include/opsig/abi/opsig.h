/* The binary interface of opsig, in C99. docs/c-api.md explains it.
 *
 * Within one OPSIG_ABI_VERSION a struct only gains members at its end, and a member that is zero means what its
 * absence meant. Whoever fills a struct sets `struct_size` to its sizeof; test a later member with OPSIG_HAS. Arrays of
 * structs hold pointers, so that their items can grow too. An empty array is null. A string ends in NUL and is "",
 * never null, where there is nothing to say. Types, patterns and expressions are their canonical text. */
#ifndef OPSIG_ABI_OPSIG_H
#define OPSIG_ABI_OPSIG_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OPSIG_ABI_VERSION 1
#define OPSIG_ENTRY_POINT "opsig_get_plugin"
#define OPSIG_NEWEST INT32_MAX
#define OPSIG_HAS(type, pointer, member) ((pointer)->struct_size >= offsetof(type, member) + sizeof((pointer)->member))

typedef int32_t opsig_status;
enum { OPSIG_OK = 0, OPSIG_FAILED = 1, OPSIG_NO_ROOM = 2, OPSIG_BAD_ARGUMENT = 3 };

/* ---- Values ---- */

/* A list is its item's kind plus OPSIG_VT_LIST; the only list of lists is that of integers. */
enum {
  OPSIG_VT_UNSET = 0,
  OPSIG_VT_BOOL = 1,
  OPSIG_VT_INT = 2,
  OPSIG_VT_FLOAT = 3,
  OPSIG_VT_STRING = 4,
  OPSIG_VT_DATA_TYPE = 5,
  OPSIG_VT_TYPE = 6,
  OPSIG_VT_BYTES = 7,
  OPSIG_VT_TENSOR = 8,
  OPSIG_VT_NAMED_ATTRS = 9,
  OPSIG_VT_LIST = 16
};

/* The value of an attribute. Members that its kind does not use are zero or null. */
typedef struct opsig_value {
  uint32_t struct_size;
  int32_t kind;
  const char* name;                       /* in a call or in NAMED_ATTRS; otherwise unused */
  int64_t integer;                        /* BOOL, INT */
  double real;                            /* FLOAT */
  const char* type;                       /* DATA_TYPE: "f32"; TYPE, TENSOR: "f32[2, 3]" */
  size_t count;                           /* of the one array below that the kind uses */
  const char* bytes;                      /* STRING, BYTES, TENSOR; a plugin adds a NUL that is not counted */
  const int64_t* integers;                /* LIST + INT */
  const double* reals;                    /* LIST + FLOAT */
  const struct opsig_value* const* items; /* other lists, NAMED_ATTRS */
} opsig_value;

typedef struct opsig_type {
  uint32_t struct_size;
  int32_t rank;            /* -1 unless it is a tensor of known rank */
  const char* text;        /* with any known elements: "i64[2]{B, 16}" */
  const char* kind;        /* "unknown", "none", "tensor", "seq", "opt", "map" or "custom" */
  const char* element;     /* of a tensor: "f32" or "?" */
  const char* const* dims; /* `rank` of them: "3", "2*N + 1", "?" */
} opsig_type;

typedef struct opsig_diagnostic {
  uint32_t struct_size;
  const char* code;    /* stable, such as "unknown_op" */
  const char* message; /* the whole sentence; the rest are its parts */
  const char* op;
  const char* field_kind; /* "type variable", "input", "attribute", "output", "region" or "successor" */
  const char* field;
  const char* expected;
  const char* found;
  const char* note;
} opsig_diagnostic;

/* ---- The view of an op. Fields are in definition order. ---- */

/* Regions and successors use the kinds of inputs. Outputs are numbered differently, as they are in GE. */
enum { OPSIG_INPUT_REQUIRED = 0, OPSIG_INPUT_OPTIONAL = 1, OPSIG_INPUT_VARIADIC = 2 };
enum { OPSIG_OUTPUT_REQUIRED = 0, OPSIG_OUTPUT_VARIADIC = 1, OPSIG_OUTPUT_OPTIONAL = 2 };
enum { OPSIG_ORIGIN_FIXED = 0, OPSIG_ORIGIN_INFERRED = 1, OPSIG_ORIGIN_SUPPLIED = 2, OPSIG_ORIGIN_PARTIAL = 3 };
enum { OPSIG_TRAIT_PURE = 1, OPSIG_TRAIT_COMMUTATIVE = 2, OPSIG_TRAIT_READS = 4, OPSIG_TRAIT_WRITES = 8 };
enum { OPSIG_TRAIT_TERMINATOR = 16 };

typedef struct opsig_input {
  uint32_t struct_size;
  int32_t kind;
  const char* name;
  const char* doc;
  const char* pattern;
  size_t min_count;
  /* Test these with OPSIG_HAS. */
  uint32_t effects; /* OPSIG_TRAIT_READS and OPSIG_TRAIT_WRITES, for the memory of its operands */
  size_t need_count;
  const char* const* needs; /* the properties that its operands must have */
} opsig_input;

typedef struct opsig_output {
  uint32_t struct_size;
  int32_t kind;
  const char* name;
  const char* doc;
  const char* pattern;
  size_t min_count;
  const char* count;       /* the expression for the number of results of a variadic output */
  const char* in_place_of; /* the input whose storage it reuses */
  int32_t origin;
  /* Test this with OPSIG_HAS. */
  const char* view_of; /* the input whose storage it is another view of; null is as "" */
} opsig_output;

typedef struct opsig_region {
  uint32_t struct_size;
  int32_t kind;
  const char* name;
  const char* doc;
  size_t min_count;
} opsig_region;

/* A block that a terminator may branch to. It is required or variadic. */
typedef struct opsig_successor {
  uint32_t struct_size;
  int32_t kind;
  const char* name;
  const char* doc;
  size_t min_count;
  const char* forwards; /* the input whose operands become the block's arguments */
} opsig_successor;

typedef struct opsig_constraint {
  uint32_t struct_size;
  const char* kind;         /* "at_least", "above", "at_most", "between", "length" or "one_of" */
  const opsig_value* value; /* the bound; [least, most] for "between" and "length"; the choices */
  const char* text;         /* "at least 1" */
} opsig_constraint;

typedef struct opsig_attr {
  uint32_t struct_size;
  int32_t kind; /* OPSIG_VT_... */
  const char* name;
  const char* doc;
  const char* type;                 /* the kind's name: "VT_INT", "VT_LIST_FLOAT" */
  const opsig_value* default_value; /* null if there is none */
  const char* default_text;
  size_t constraint_count;
  const opsig_constraint* const* constraints;
  int32_t is_required;
} opsig_attr;

typedef struct opsig_type_var {
  uint32_t struct_size;
  int32_t is_whole; /* ranges over whole types, and not over element types */
  const char* name;
  const char* doc;
  const char* pattern; /* its range */
  size_t promoted_from_count;
  const char* const* promoted_from;
} opsig_type_var;

typedef struct opsig_note {
  uint32_t struct_size;
  const char* key;
  const char* value;
} opsig_note;

typedef struct opsig_op {
  uint32_t struct_size;
  int32_t since;
  const char* name; /* canonical */
  size_t input_count;
  const opsig_input* const* inputs;
  size_t attr_count;
  const opsig_attr* const* attrs;
  size_t output_count;
  const opsig_output* const* outputs;
  size_t region_count;
  const opsig_region* const* regions;
  size_t type_var_count;
  const opsig_type_var* const* type_vars;
  size_t condition_count;
  const char* const* conditions;
  size_t note_count;
  const opsig_note* const* notes;
  const char* doc;
  const char* text;      /* the whole signature on one line */
  const char* advice;    /* what to use once it is deprecated or removed */
  int32_t deprecated_in; /* a version, or 0 */
  int32_t removed_in;
  uint32_t traits;
  int32_t has_rule; /* a function refines the results */
  /* Test these with OPSIG_HAS. */
  size_t user_trait_count;
  const char* const* user_traits; /* dotted names */
  size_t successor_count;
  const opsig_successor* const* successors;
} opsig_op;

/* ---- Enumeration ---- */

/* One version of an op under one of its spellings. */
typedef struct opsig_entry {
  uint32_t struct_size;
  const char* spelling;
  const char* name;
  int32_t since;
  int32_t removed_in;
} opsig_entry;

typedef struct opsig_entries {
  uint32_t struct_size;
  size_t count;
  const opsig_entry* const* items; /* by spelling, segment by segment, then newest first */
} opsig_entries;

typedef struct opsig_alias {
  uint32_t struct_size;
  int32_t is_mount;
  const char* from;
  const char* to;
} opsig_alias;

typedef struct opsig_aliases {
  uint32_t struct_size;
  size_t count;
  const opsig_alias* const* items;
} opsig_aliases;

/* ---- Inference ---- */

typedef struct opsig_region_type {
  uint32_t struct_size;
  size_t argument_count;
  const char* const* arguments;
  size_t result_count;
  const char* const* results;
} opsig_region_type;

/* The types of the arguments of a block that a call branches to. */
typedef struct opsig_block_type {
  uint32_t struct_size;
  size_t argument_count;
  const char* const* arguments;
} opsig_block_type;

enum { OPSIG_PROPERTY_NO = 0, OPSIG_PROPERTY_YES = 1, OPSIG_PROPERTY_UNKNOWN = 2 };

/* In `inputs` and `results`, null or "none" skips an optional one. Groups say how many items each field takes; only
 * an op with several variadic fields of a kind, or an optional one after a variadic one, needs them. */
typedef struct opsig_call {
  uint32_t struct_size;
  int32_t has_result_count; /* without it the op decides, and the next two are not read */
  size_t result_count;
  const char* const* results; /* null, or the declared types, with "?" for those to infer */
  size_t input_count;
  const char* const* inputs;
  size_t attr_count;
  const opsig_value* const* attrs;
  size_t region_count;
  const opsig_region_type* const* regions;
  size_t input_group_count;
  const uint32_t* input_groups;
  size_t output_group_count;
  const uint32_t* output_groups;
  size_t region_group_count;
  const uint32_t* region_groups;
  /* Test these with OPSIG_HAS. */
  size_t successor_count;
  const opsig_block_type* const* successors;
  /* Gives an OPSIG_PROPERTY_... for the operand at a position in `inputs`. It is called only during `infer`, on the
   * same thread, and must return. If it is null, every answer is unknown. */
  int32_t (*has_property)(void* user, size_t operand, const char* property);
  void* user;
} opsig_call;

typedef struct opsig_assumption {
  uint32_t struct_size;
  const char* left;
  const char* relation; /* "==", ">=", ... */
  const char* right;
} opsig_assumption;

typedef struct opsig_inference {
  uint32_t struct_size;
  size_t result_count;
  const opsig_type* const* results;
  size_t output_group_count;
  const uint32_t* output_groups; /* how many of the results each output has */
  size_t assumption_count;
  const opsig_assumption* const* assumptions;
} opsig_inference;

/* What an op passes to one of its regions. */
typedef struct opsig_region_entry {
  uint32_t struct_size;
  int32_t is_answered; /* 0 if the op does not say; the region then has the types that it states */
  int32_t runs_surely;
  int32_t never_runs;
  size_t argument_count;
  const char* const* arguments; /* the types in the first iteration */
  const size_t* carried_from;   /* for each, the region's result that it is in later ones, or SIZE_MAX */
} opsig_region_entry;

/* ---- Plugins ---- */

/* The caller's memory, to which every answer is appended. An answer points only into it, so it outlives the plugin. */
typedef struct opsig_storage {
  uint32_t struct_size;
  void* data;
  size_t capacity;
  size_t used;                   /* set it to 0 to drop all answers */
  size_t needed;                 /* after OPSIG_NO_ROOM: the free bytes with which the call will fit */
  const opsig_diagnostic* error; /* after OPSIG_FAILED or OPSIG_BAD_ARGUMENT, if there is storage */
} opsig_storage;

#define OPSIG_STORAGE(data, capacity) {sizeof(opsig_storage), (data), (capacity), 0, 0, NULL}

/* Each function writes `*out` only when it returns OPSIG_OK, and may be called from any thread. A `name` is any
 * spelling, and a `version` picks the highest one not above it. */
typedef struct opsig_plugin opsig_plugin;
struct opsig_plugin {
  uint32_t struct_size;
  uint32_t abi_version; /* these two keep their places in every version */
  const char* library_version;
  const void* state;                            /* the plugin's own */
  size_t (*op_count)(const opsig_plugin* self); /* counts every version */
  opsig_status (*op_at)(const opsig_plugin* self, size_t index, opsig_storage* storage, const opsig_op** out);
  opsig_status (*find)(const opsig_plugin* self, const char* name, int32_t version, opsig_storage* storage,
                       const opsig_op** out);
  /* Every spelling strictly below `prefix`, by whole segments; "" gives all. */
  opsig_status (*list)(const opsig_plugin* self, const char* prefix, opsig_storage* storage, const opsig_entries** out);
  opsig_status (*versions)(const opsig_plugin* self, const char* name, opsig_storage* storage,
                           const opsig_entries** out);
  opsig_status (*aliases)(const opsig_plugin* self, opsig_storage* storage, const opsig_aliases** out);
  opsig_status (*infer)(const opsig_plugin* self, const char* name, int32_t version, const opsig_call* call,
                        opsig_storage* storage, const opsig_inference** out);
  opsig_status (*parse_type)(const opsig_plugin* self, const char* text, opsig_storage* storage,
                             const opsig_type** out);
  /* Test it with OPSIG_HAS. `region` is a position in the call's regions, whose results are not read. */
  opsig_status (*enter)(const opsig_plugin* self, const char* name, int32_t version, const opsig_call* call,
                        size_t region, opsig_storage* storage, const opsig_region_entry** out);
};

/* The type of OPSIG_ENTRY_POINT, the one function that a plugin exports. */
typedef const opsig_plugin* (*opsig_entry_point)(void);

/* ---- Implementations ---- */

/* Dense and row-major, in the machine's byte order. */
typedef struct opsig_tensor {
  uint32_t struct_size;
  const char* element;
  size_t rank;
  const int64_t* dims;
  const void* data;
  size_t byte_count;
} opsig_tensor;

/* What a callback sees of its host. It, and all that it points to, is valid only until the callback returns. In
 * `create` it has no inputs or outputs. */
typedef struct opsig_context opsig_context;
struct opsig_context {
  uint32_t struct_size;
  void* state;         /* the host's own */
  const char* op_name; /* the name that the implementation was bound to */
  size_t input_count;
  const opsig_tensor* const* inputs; /* null for an optional one that is left out */
  size_t attr_count;
  const opsig_value* const* attrs; /* with the defaults, where the op is declared */
  size_t output_count;
  const opsig_type* const* output_types; /* as far as the host knows them */
  /* Gives the memory into which to write an output. On failure the host has recorded why. */
  opsig_status (*allocate_output)(opsig_context* self, size_t index, const char* element, size_t rank,
                                  const int64_t* dims, void** data);
  /* Says why the callback is about to return OPSIG_FAILED. The host copies the message. */
  void (*fail)(opsig_context* self, const char* message);
};

/* Only `execute` is needed; without `create` the instance is `user`. `op` is null if the name has no declaration. */
typedef struct opsig_implementation {
  uint32_t struct_size;
  void* user;
  opsig_status (*create)(void* user, opsig_context* context, const opsig_op* op, void** instance);
  void (*destroy)(void* user, void* instance);
  opsig_status (*execute)(void* instance, opsig_context* context, const opsig_op* op);
  void (*release)(void* user); /* called once, when it is unbound and its last instance is destroyed */
} opsig_implementation;

/* What a host hands to those who bring implementations. `bind` copies the struct. It fails, and then never calls
 * `release`, if the name is empty or bound already; `unbind` fails if it is not bound. */
typedef struct opsig_host opsig_host;
struct opsig_host {
  uint32_t struct_size;
  uint32_t abi_version;
  void* state;
  opsig_status (*bind)(const opsig_host* self, const char* op_name, const opsig_implementation* implementation);
  opsig_status (*unbind)(const opsig_host* self, const char* op_name);
  /* Whether the name has no declaration but resembles one that has, as "AddCustom" does "ge.AddCustom". It gives the
   * length of a sentence that says so, or 0, and writes as snprintf does. A host may lack it or leave it null. */
  size_t (*near_miss)(const opsig_host* self, const char* op_name, char* sentence, size_t size);
};

#ifdef __cplusplus
}
#endif

#endif
