subdir('support')

folders = ['base', 'type', 'signature', 'infer', 'declare', 'registry', 'face']
folders += ['runtime', 'ir', 'reflect', 'text', 'abi', 'compat', 'dialects']
if build_examples
  folders += 'examples'
endif
if build_examples and build_tools
  folders += ['cli', 'python']
endif

foreach folder : folders
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach

subdir('project')
