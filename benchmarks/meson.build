catalogue = files('catalogue.py')

foreach folder : ['text', 'abi', 'ir', 'ge', 'onnx']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
