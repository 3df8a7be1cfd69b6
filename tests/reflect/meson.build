reflect_tests = executable('reflect_tests', 'reflection.cpp', 'properties.cpp', 'structs.cpp', dependencies: test_dep)
test('reflect', reflect_tests, suite: 'reflect')
test('reflect mistakes', python, args: [compile_fail, files('mistakes.cpp')], suite: 'reflect')
test('namespaces', executable('namespaces', '../face/namespaces.cpp', dependencies: opsig_dep), suite: ['reflect', 'face'])
