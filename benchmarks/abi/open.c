/* What a C program pays to open a plugin and find one op, each time in a new process.
 * usage: open PLUGIN EMPTY_OBJECT PLUGIN_WITH_STATIC_CXX_LIBRARY */
#define _POSIX_C_SOURCE 200809L
#include <opsig/abi/open.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { rounds = 101, ways = 4 };

static const char* plugin_path;
static const char* empty_path;
static const char* static_path;
static char name[256];
static char memory[1 << 16];

static void require(int holds) {
  if (!holds) exit(1);
}

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double open_empty(void) {
  const double start = microseconds();
  require(dlopen(empty_path, RTLD_NOW) != NULL);
  return microseconds() - start;
}

static double open_and_find(void) {
  opsig_storage storage = OPSIG_STORAGE(memory, sizeof memory);
  opsig_library library;
  const opsig_op* op = NULL;
  const double start = microseconds();
  require(opsig_open(plugin_path, &library) == OPSIG_OK);
  require(library.plugin->find(library.plugin, name, OPSIG_NEWEST, &storage, &op) == OPSIG_OK);
  return microseconds() - start;
}

static double open_after_the_library(void) {
  open_empty();
  return open_and_find();
}

static double open_static(void) {
  plugin_path = static_path;
  return open_and_find();
}

static void name_one_op(int channel) {
  opsig_storage storage = OPSIG_STORAGE(memory, sizeof memory);
  opsig_library library;
  const opsig_op* op = NULL;
  require(opsig_open(plugin_path, &library) == OPSIG_OK);
  require(library.plugin->op_at(library.plugin, library.plugin->op_count(library.plugin) / 2, &storage, &op) ==
          OPSIG_OK);
  require(write(channel, op->name, strlen(op->name)) > 0);
}

/* Runs `way`, or without one name_one_op, so that this process never loads anything itself. */
static void in_new_process(double (*way)(void), void* answer, size_t size) {
  int ends[2];
  require(pipe(ends) == 0);
  if (fork() == 0) {
    if (way == NULL) {
      name_one_op(ends[1]);
    } else {
      const double taken = way();
      require(write(ends[1], &taken, sizeof taken) > 0);
    }
    _exit(0);
  }
  close(ends[1]);
  require(read(ends[0], answer, size) > 0);
  require(wait(NULL) > 0);
  close(ends[0]);
}

static int ascending(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

int main(int argc, char** argv) {
  double (*const way[ways])(void) = {open_empty, open_and_find, open_after_the_library, open_static};
  const char* const titles[ways] = {"an empty C++ shared object", "the plugin, and one op",
                                    "the same, C++ library loaded", "the same, -static-libstdc++"};
  static double samples[ways][rounds];
  require(argc == 4);
  plugin_path = argv[1];
  empty_path = argv[2];
  static_path = argv[3];
  in_new_process(NULL, name, sizeof name - 1);
  for (int round = 0; round < rounds; ++round)
    for (int i = 0; i < ways; ++i) in_new_process(way[i], &samples[i][round], sizeof(double));
  printf("Opening from C, 1,600 ops\n  %-32s%12s%9s\n", "", "median", "ratio");
  for (int i = 0; i < ways; ++i) {
    qsort(samples[i], rounds, sizeof(double), ascending);
    printf("  %-32s%9.0f us%9.2f\n", titles[i], samples[i][rounds / 2],
           samples[i][rounds / 2] / samples[0][rounds / 2]);
  }
  return 0;
}
