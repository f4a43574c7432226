search_sources = files(
  'crew.c',
  'misere_engine.c',
  'pace.c',
  'search.c',
  'swap2.c',
  'vanishing_engine.c',
  'lines/line_board.c',
  'lines/line_bot.c',
  'lines/line_search.c',
  'qubic/forcing.c',
  'qubic/qubic_engine.c',
)
subdir('ultimate')
subdir('grid')
subdir('gravity')

search_lib = static_library('search', search_sources, dependencies: rules_dep)
search_dep = declare_dependency(link_with: search_lib, dependencies: rules_dep)
