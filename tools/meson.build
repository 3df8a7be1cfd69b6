foreach folder : ['onnx', 'cli', 'python']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
