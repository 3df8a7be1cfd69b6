// The ops and rules of ops.hpp, for MLIR. The dialect has no folders, so only these rules do any work.
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def LayersDialect : Dialect {
  let name = "layers";
  let cppNamespace = "layers";
}

class LayerOp<string name, dag operands> : Op<LayersDialect, name, [Pure]> {
  let arguments = operands;
  let results = (outs F32Tensor:$y);
}

def MatMulOp : LayerOp<"matmul", (ins F32Tensor:$x, F32Tensor:$w)>;
def AddOp : LayerOp<"add", (ins F32Tensor:$a, F32Tensor:$b)>;
def ReluOp : LayerOp<"relu", (ins F32Tensor:$x)>;
def NormOp : LayerOp<"norm", (ins F32Tensor:$x)>;
def DenseOp : LayerOp<"dense", (ins F32Tensor:$x, F32Tensor:$w, F32Tensor:$bias)>;
def DenseReluOp : LayerOp<"dense_relu", (ins F32Tensor:$x, F32Tensor:$w, F32Tensor:$bias)>;

def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;

def : Pat<(AddOp (MatMulOp:$product $x, $w), $bias), (DenseOp $x, $w, $bias), [(HasOneUse $product)]>;
def : Pat<(ReluOp (DenseOp:$layer $x, $w, $bias)), (DenseReluOp $x, $w, $bias), [(HasOneUse $layer)]>;
