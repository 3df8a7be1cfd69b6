"""Writers for the ops that onnxruntime adds to ONNX and can run on a CPU."""

from . import attention, generation, images, layers, products, quantized, tensors

__all__ = ["attention", "generation", "images", "layers", "products", "quantized", "tensors"]
