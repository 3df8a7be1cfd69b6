test('ir', executable('ir_tests', 'nodes.cpp', dependencies: test_dep), suite: 'ir')
test('ir mistakes', python, args: [compile_fail, files('mistakes.cpp')], suite: 'ir')
