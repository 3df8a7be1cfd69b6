test('type', executable('type_tests', 'dim.cpp', 'type.cpp', dependencies: test_dep), suite: 'type')
