test('declare', executable('declare_tests', 'builder.cpp', 'structure.cpp', dependencies: test_dep), suite: 'declare')
test('declare mistakes', python, args: [compile_fail, files('mistakes.cpp')], suite: 'declare', timeout: 600)
test('declare slips', python, args: files('slips.py'), suite: ['declare', 'slow'])
