test('infer', executable('infer_tests', 'patterns.cpp', 'calls.cpp', 'guards.cpp', 'vocabulary.cpp', dependencies: test_dep), suite: 'infer')
