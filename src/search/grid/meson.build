search_sources += files(
  'casual.c',
  'endgame.c',
  'eval.c',
  'field.c',
  'grid_engine.c',
  'grid_solver.c',
  'grid_weights.c',
  'patterns/line_patterns.c',
  'patterns/pattern_eval.c',
  'patterns/pattern_kernels_avx2.c',
  'patterns/pattern_kernels_portable.c',
  'patterns/pattern_weights.c',
  'picker.c',
  'pvs.c',
  'shape.c',
  'threats.c',
)
search_sources += custom_target(
  output: 'grid_weights.c',
  depfile: 'grid_weights.d',
  command: [embed, 'embedded_grid_weights', meson.current_source_dir() / 'weights'],
)
