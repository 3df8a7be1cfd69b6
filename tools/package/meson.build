install_subdir(meson.project_source_root() / 'include/opsig', install_dir: get_option('includedir'))

pkgconfig = import('pkgconfig')
pkgconfig_dir = get_option('datadir') / 'pkgconfig'
pkgconfig.generate(
  name: 'opsig',
  description: 'Declare a compiler\'s ops once, as C++20 types',
  requires: 'fmt >= 9',
  install_dir: pkgconfig_dir,
)
pkgconfig.generate(
  name: 'opsig-ge',
  description: 'Graph Engine REG_OP headers on opsig',
  requires: 'opsig',
  subdirs: 'opsig/compat/ge',
  install_dir: pkgconfig_dir,
)

# Written from templates, since Meson's CMake module needs CMake on the machine that installs.
cmake_dir = get_option('datadir') / 'cmake/opsig'
include_dir = get_option('includedir')
if fs.is_absolute(cmake_dir) or fs.is_absolute(include_dir)
  include_dir = get_option('prefix') / include_dir
else
  prefix = '${CMAKE_CURRENT_LIST_DIR}'
  foreach segment : cmake_dir.split('/')
    prefix = prefix / '..'
  endforeach
  include_dir = prefix / include_dir
endif

foreach name : ['opsigConfig.cmake', 'opsigConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'include_dir': include_dir,
      'version': meson.project_version(),
      'major': meson.project_version().split('.')[0],
    },
    install_dir: cmake_dir,
  )
endforeach
