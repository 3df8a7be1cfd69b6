subdir('support')

folders = ['base', 'type', 'facts', 'infer', 'declare', 'registry', 'face']
folders += ['runtime', 'ir', 'graph', 'reflect', 'text', 'rewrite', 'abi', 'lint', 'compat', 'dialects', 'release']
if build_examples
  folders += 'examples'
endif
if build_examples and build_tools
  folders += ['cli', 'python']
endif

foreach folder : folders
  subdir(folder)
endforeach

subdir('project')
