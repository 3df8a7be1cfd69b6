test('facts', executable('facts_tests', 'facts.cpp', 'soundness.cpp', dependencies: test_dep), suite: 'facts')
