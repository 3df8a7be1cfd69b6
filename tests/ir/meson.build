test('ir', executable('ir_tests', 'nodes.cpp', 'storage.cpp', 'vocabulary.cpp', dependencies: test_dep), suite: 'ir')
test('ir mistakes', python, args: [compile_fail, files('mistakes.cpp')], suite: 'ir')
test('ir cost', python, args: files('cost.py'), suite: 'ir')
