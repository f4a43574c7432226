search_sources += files(
  'casual.c',
  'engine.c',
  'eval.c',
  'field.c',
  'picker.c',
  'pvs.c',
  'shape.c',
  'solver.c',
  'threats.c',
  'weights.c',
)
search_sources += custom_target(
  output: 'grid_weights.c',
  depfile: 'grid_weights.d',
  command: [embed, 'embedded_grid_weights', meson.current_source_dir() / 'weights'],
)
