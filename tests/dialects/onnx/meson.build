onnx_op_tests = executable(
  'onnx_op_tests',
  ['calls.cpp', 'families.cpp', 'layers.cpp', 'sweeps.cpp', 'tensors.cpp', 'values.cpp'],
  dependencies: test_dep,
)
test('onnx ops', onnx_op_tests, suite: 'dialects')
