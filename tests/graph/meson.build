test('graph', executable('graph_tests', 'driver.cpp', dependencies: test_dep), suite: 'graph')
test('graph mistakes', python, args: [compile_fail, files('mistakes.cpp')], suite: 'graph')
