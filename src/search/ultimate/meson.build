search_sources += files(
  'alphabeta.c',
  'evaluator.c',
  'features.c',
  'habits.c',
  'kernels_avx2.c',
  'kernels_avx512.c',
  'kernels_portable.c',
  'levels.c',
  'ultimate_engine.c',
  'ultimate_weights.c',
)
search_sources += custom_target(
  output: 'ultimate_weights.c',
  depfile: 'ultimate_weights.d',
  command: [embed, 'embedded_ultimate_weights', meson.current_source_dir() / 'weights.bin'],
)
