test('facts', executable('facts_tests', 'facts.cpp', 'memo.cpp', 'soundness.cpp', dependencies: test_dep), suite: 'facts')
