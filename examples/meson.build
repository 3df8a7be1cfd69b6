foreach folder : ['nn', 'compiler', 'intrinsics']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
