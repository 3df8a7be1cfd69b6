#include <mlir/Bytecode/BytecodeOpInterface.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/PDL/IR/PDL.h>
#include <mlir/Dialect/PDLInterp/IR/PDLInterp.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/PatternMatch.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include "support/measure.hpp"
#include "trial.hpp"

// What mlir-tblgen wrote, in the order that it needs.
// clang-format off
#include "dialect-decls.inc"
#include "dialect-defs.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"
// clang-format on

void layers::LayersDialect::initialize() { addOperations<MatMulOp, AddOp, ReluOp, NormOp, DenseOp, DenseReluOp>(); }

namespace rewrite_benchmark {
namespace {
using namespace layers;

#include "pdll.inc"
#include "rewriters.inc"

mlir::OwningOpRef<mlir::func::FuncOp> network(mlir::MLIRContext& context, std::size_t count) {
  mlir::OpBuilder b(&context);
  const mlir::Location at = b.getUnknownLoc();
  const mlir::Type rows = mlir::RankedTensorType::get({mlir::ShapedType::kDynamic, 64}, b.getF32Type());
  const mlir::Type weights = mlir::RankedTensorType::get({64, 64}, b.getF32Type());
  const mlir::Type bias = mlir::RankedTensorType::get({64}, b.getF32Type());
  auto function = mlir::func::FuncOp::create(at, "network", b.getFunctionType({rows, weights, bias}, {rows}));
  b.setInsertionPointToEnd(function.addEntryBlock());
  mlir::Value x = function.getArgument(0);
  for (std::size_t i = 0; i != count; ++i) {
    const mlir::Value product = b.create<MatMulOp>(at, rows, x, function.getArgument(1));
    const mlir::Value sum = b.create<AddOp>(at, rows, product, function.getArgument(2));
    const mlir::Value normal = b.create<NormOp>(at, rows, b.create<ReluOp>(at, rows, sum));
    x = b.create<AddOp>(at, rows, normal, x);
  }
  b.create<mlir::func::ReturnOp>(at, x);
  return function;
}

trial run(std::size_t count, greedy_driver driver, void (*populate)(mlir::RewritePatternSet&)) {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context
      .loadDialect<LayersDialect, mlir::func::FuncDialect, mlir::pdl::PDLDialect, mlir::pdl_interp::PDLInterpDialect>();
  mlir::RewritePatternSet patterns(&context);
  populate(patterns);
  const mlir::FrozenRewritePatternSet frozen(std::move(patterns));
  mlir::GreedyRewriteConfig config;
  if (driver == greedy_driver::lean) {
    config.useTopDownTraversal = true;
    config.enableRegionSimplification = mlir::GreedySimplifyRegionLevel::Disabled;
  }

  auto function = network(context, count);
  const double start = bench::cpu_nanoseconds();
  bench::keep(mlir::applyPatternsAndFoldGreedily(function.get(), frozen, config));
  const double spent = bench::cpu_nanoseconds() - start;
  return {spent, function->getBody().front().getOperations().size() - 1};
}

}  // namespace

trial with_drr(std::size_t layers, greedy_driver driver) { return run(layers, driver, populateWithGenerated); }
trial with_pdll(std::size_t layers, greedy_driver driver) {
  return run(layers, driver, populateGeneratedPDLLPatterns<>);
}

}  // namespace rewrite_benchmark
