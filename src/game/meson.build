game_lib = static_library(
  'game',
  files(
    'action.c',
    'game.c',
    'offers.c',
    'rating.c',
    'record_read.c',
    'record_scan.c',
    'record_write.c',
    'standing.c',
    'timing.c',
  ),
  dependencies: rules_dep,
)
game_dep = declare_dependency(link_with: game_lib, dependencies: rules_dep)
