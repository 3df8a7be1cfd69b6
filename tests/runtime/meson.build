test('runtime', executable('runtime_tests', 'tables.cpp', dependencies: test_dep), suite: 'runtime')
