onnx_corpus = meson.current_source_dir() / 'corpus'
onnx_model_tests = executable(
  'onnx_model_tests',
  'families.cpp',
  'files.cpp',
  'rewrites.cpp',
  dependencies: [test_dep, opsig_onnx_tool_dep],
)
test('onnx families and files', onnx_model_tests, env: {'OPSIG_CORPUS': onnx_corpus}, suite: 'dialects')

docs_targets += fs.copyfile('corpus/convolution.onnx')

fuzz_onnx = executable('fuzz_onnx', 'fuzz.cpp', dependencies: [fuzz_dep, opsig_onnx_tool_dep])
test('onnx corpus', fuzz_onnx, args: [fuzz_args, onnx_corpus], suite: 'dialects')

if is_variable('opsig_cli')
  acme_plugin = shared_module('acme_ops', 'plugin.cpp', dependencies: opsig_dep)
  onnx_tests = ['signatures', 'recorded_models', 'networks', 'differential', 'known_pitfalls']
  onnx_tests += ['graphs', 'facts', 'sizes', 'strict', 'bad_files', 'text_form', 'domains']
  onnx_tests += ['rewrite_rules', 'rewrite_options', 'rewritten_recordings', 'rewritten_drafts', 'writing']
  foreach name : onnx_tests
    test(
      'onnx ' + name.replace('_', ' '),
      python,
      args: [files('with_onnx.py'), files('test_' + name + '.py')],
      env: {
        'OPSIG_COMMAND': opsig_cli.full_path(),
        'OPSIG_ACME_PLUGIN': acme_plugin.full_path(),
        'OPSIG_SANITIZED': sanitized ? '1' : '',
      },
      depends: [opsig_cli, acme_plugin],
      # Those start the command thousands of times, which the sanitizers make slow.
      suite: name.startswith('rewritten_') ? ['dialects', 'once', 'slow'] : ['dialects'],
    )
  endforeach
endif
