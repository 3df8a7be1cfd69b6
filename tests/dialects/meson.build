if fs.exists('onnx/meson.build')
  subdir('onnx')
endif
if build_tools
  subdir('models')
endif
