rewrite_tests = executable('rewrite_tests', 'rules.cpp', 'programs.cpp', 'own_ir.cpp', 'constants.cpp', dependencies: test_dep)
test('rewrite', rewrite_tests, suite: 'rewrite')
test('rewrite mistakes', python, args: [compile_fail, files('mistakes.cpp')], suite: ['rewrite', 'slow'], priority: 1)
