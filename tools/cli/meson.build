# Compiled as two units of 15 files at most, so that the large headers are read once. Only the second uses nlohmann/json.
cli_sources = files(
  'browse.cpp',
  'check.cpp',
  'console.cpp',
  'export.cpp',
  'input.cpp',
  'lint.cpp',
  'main.cpp',
  'models.cpp',
  'new_attributes.cpp',
  'ops.cpp',
  'outline.cpp',
  'programs.cpp',
  'rewrite.cpp',
  'schema_patterns.cpp',
  'traits.cpp',

  'changes.cpp',
  'constraints.cpp',
  'diff.cpp',
  'export_json.cpp',
  'export_markdown.cpp',
  'export_stubs.cpp',
  'patterns.cpp',
  'python_names.cpp',
  'rows.cpp',
  'schema.cpp',
  'signature_changes.cpp',
  'substitution.cpp',
)

opsig_cli = executable(
  'opsig',
  cli_sources,
  dependencies: [opsig_onnx_tool_dep, opsig_compiled_dep, cli11_dep, json_dep, dl_dep, threads_dep, dependency('iconv')],
  override_options: ['unity=on', 'unity_size=15'],
  install: true,
)
meson.override_find_program('opsig', opsig_cli)
docs_targets += opsig_cli
