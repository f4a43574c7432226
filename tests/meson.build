# The unit tests and a benchmark both check puzzles with this.
puzzle_check = declare_dependency(
  sources: files('unit/support/naive_solver.c', 'unit/support/puzzle_check.c'),
  include_directories: 'unit/support',
)

cmocka = dependency('cmocka', required: false)
if cmocka.found()
  subdir('unit')
endif
subdir('fuzz')
subdir('bench')
