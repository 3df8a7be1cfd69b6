test('reflect', executable('reflect_tests', 'reflection.cpp', 'properties.cpp', dependencies: test_dep), suite: 'reflect')
test('reflect mistakes', python, args: [compile_fail, files('mistakes.cpp')], suite: 'reflect')
test('namespaces', executable('namespaces', '../face/namespaces.cpp', dependencies: opsig_dep), suite: ['reflect', 'face'])
