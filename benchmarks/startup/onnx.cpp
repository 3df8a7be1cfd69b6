#include <onnx/defs/schema.h>

int main(int argc, char** argv) { return argc == 2 && onnx::OpSchemaRegistry::Schema(argv[1]) != nullptr ? 0 : 1; }
