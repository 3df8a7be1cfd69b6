onnx_families = executable('onnx_families', 'families.cpp', dependencies: [test_dep, opsig_onnx_tool_dep])
test('onnx families', onnx_families, suite: 'dialects')
