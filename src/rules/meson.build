rules_lib = static_library(
  'rules',
  files(
    'draw.c',
    'exact.c',
    'gravity.c',
    'grid.c',
    'misere.c',
    'mode.c',
    'position.c',
    'qubic.c',
    'renju.c',
    'ultimate.c',
    'ultimate_sets.c',
    'vanishing.c',
  ),
  dependencies: base_dep,
)
rules_dep = declare_dependency(link_with: rules_lib, dependencies: base_dep)
