search_sources += files(
  'children.c',
  'gravity_book.c',
  'gravity_engine.c',
  'gravity_lines.c',
  'gravity_solver.c',
  'solver_table.c',
)
search_sources += custom_target(
  output: 'gravity_book.c',
  depfile: 'gravity_book.d',
  command: [embed, 'embedded_gravity_book', meson.current_source_dir() / 'book.bin'],
)
