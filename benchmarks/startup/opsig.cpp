#include <opsig/registry_view.hpp>

opsig::registry_view catalogue_view();

int main(int argc, char** argv) { return argc == 2 && catalogue_view().find(argv[1]) ? 0 : 1; }
