search_sources = files(
  'gravity/engine.c',
  'gravity/game.c',
  'gravity/solver.c',
  'lines/board.c',
  'lines/bot.c',
  'lines/search.c',
  'misere.c',
  'qubic/engine.c',
  'qubic/forcing.c',
  'search.c',
  'vanishing.c',
)
subdir('ultimate')
subdir('grid')

search_lib = static_library('search', search_sources, dependencies: rules_dep)
search_dep = declare_dependency(link_with: search_lib, dependencies: rules_dep)
