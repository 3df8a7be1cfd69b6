test('registry', executable('registry_tests', 'registry.cpp', dependencies: test_dep), suite: 'registry')
test('registry mistakes', python, args: [compile_fail, files('mistakes.cpp')], suite: 'registry', timeout: 600)
