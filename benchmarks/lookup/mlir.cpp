#include <mlir/IR/ExtensibleDialect.h>
#include <mlir/IR/MLIRContext.h>

#include <memory>

#include "finder.hpp"

// Dynamic ops enter the same table as ODS ops, without the minutes that 1,600 of those take to compile.
bench::finder bench::mlir_finder(const names& ops) {
  const auto context = std::make_shared<mlir::MLIRContext>(mlir::MLIRContext::Threading::DISABLED);
  const auto accept = [](mlir::Operation*) { return mlir::success(); };
  for (const std::string& name : ops) {
    const auto [prefix, leaf] = llvm::StringRef(name).split('.');
    mlir::DynamicDialect* dialect = context->getOrLoadDynamicDialect(prefix, [](mlir::DynamicDialect*) {});
    dialect->registerDynamicOp(mlir::DynamicOpDefinition::get(leaf, dialect, accept, accept));
  }
  return counting([context](const std::string& name) {
    return mlir::RegisteredOperationName::lookup(name, context.get()).has_value();
  });
}
