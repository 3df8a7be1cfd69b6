test('base', executable('base_tests', 'text.cpp', dependencies: test_dep), suite: 'base')
