install_subdir(meson.project_source_root() / 'include/opsig', install_dir: get_option('includedir'))
install_subdir('../gdb', install_dir: get_option('datadir') / 'opsig', exclude_directories: '__pycache__')

# Written from templates, since Meson's CMake module needs CMake on the machine that installs, and its pkg-config
# module writes the prefix into each file. Each file finds the headers from its own folder, so the whole can be moved.
pkgconfig_files = ['opsig.pc', 'opsig-ge.pc'] + (get_option('install_compiled') ? ['opsig-compiled.pc'] : [])
packages = {
  'cmake/opsig': ['${CMAKE_CURRENT_LIST_DIR}', ['opsigConfig.cmake', 'opsigConfigVersion.cmake']],
  'pkgconfig': ['${pcfiledir}', pkgconfig_files],
}
foreach subfolder, package : packages
  folder = get_option('datadir') / subfolder
  prefix = get_option('prefix')
  if not fs.is_absolute(folder)
    prefix = package[0]
    foreach segment : folder.split('/')
      prefix = prefix / '..'
    endforeach
  endif
  foreach name : package[1]
    configure_file(
      input: name + '.in',
      output: name,
      configuration: {
        'include_dir': prefix / get_option('includedir'),
        'lib_dir': prefix / get_option('libdir'),
        'data_dir': prefix / get_option('datadir'),
        'version': meson.project_version(),
        'major': meson.project_version().split('.')[0],
        'dl': host_machine.system() == 'linux' ? '-ldl' : '',
      },
      install_dir: folder,
    )
  endforeach
endforeach
install_data('opsigTargets.cmake', install_dir: get_option('datadir') / 'cmake/opsig')
