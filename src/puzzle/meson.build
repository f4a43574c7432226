puzzle_lib = static_library(
  'puzzle',
  files(
    'judge.c',
    'miss.c',
    'puzzle.c',
    'steps.c',
    'stock.c',
    'maker/maker.c',
    'maker/puzzle_id.c',
    'maker/themes.c',
    'maker/vetting.c',
    'prover/prove_gravity.c',
    'prover/prove_ultimate.c',
    'prover/prove_windows.c',
    'prover/prover.c',
    'prover/windows.c',
  ),
  custom_target(
    output: 'puzzles.c',
    depfile: 'puzzles.d',
    command: [embed, 'embedded_puzzles', meson.current_source_dir() / 'stock'],
  ),
  dependencies: search_dep,
)
puzzle_dep = declare_dependency(link_with: puzzle_lib, dependencies: search_dep)
