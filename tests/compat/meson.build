ge_catalogue = static_library('ge_catalogue', 'catalogue.cpp', dependencies: opsig_ge_dep, pic: true)

ge_tests = executable('ge_tests', 'ge.cpp', 'switches.cpp', link_with: ge_catalogue, dependencies: [test_dep, opsig_ge_dep])

test('ge', ge_tests, suite: 'compat')
test('ge strict', python, args: [compile_fail, files('mistakes.cpp')], suite: 'compat')
test('ge mistakes', python, args: [compile_fail, files('lenient_mistakes.cpp')], suite: 'compat')

# Python cannot load a sanitized plugin as it stands, and ge_tests covers the same ops.
if build_tools and not sanitized
  ge_plugin = shared_module('ge_catalogue_plugin', link_whole: ge_catalogue)
  test('ge tools', python, args: [files('tools.py'), opsig_cli, ge_plugin], suite: 'compat')
endif
