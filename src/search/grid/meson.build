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
)
