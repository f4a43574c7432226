executable('levels', 'levels.c', dependencies: search_dep, build_by_default: false)
executable('pairing', 'pairing.c', dependencies: tournament_dep, build_by_default: false)
executable('playouts', 'playouts.c', dependencies: rules_dep, build_by_default: false)
subdir('load')
