#include <mlir/IR/MLIRContext.h>
#include <mlir/IR/OperationSupport.h>

void load_catalogue(mlir::MLIRContext& context);

// A name of the builtin dialect is found without the catalogue, which shows what loading that adds.
int main(int argc, char** argv) {
  if (argc != 2) return 1;
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  if (!llvm::StringRef(argv[1]).starts_with("builtin.")) load_catalogue(context);
  return mlir::RegisteredOperationName::lookup(argv[1], &context) ? 0 : 1;
}
