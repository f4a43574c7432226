naive = declare_dependency(sources: files('support/naive.c'))
wire = declare_dependency(sources: files('support/wire.c'))

# One program for each test_NAME.c, with the layer that it tests.
unit_tests = {
  'addresses': cli_dep,
  'base': base_dep,
  'scheduler': base_dep,
  'game': game_dep,
  'pairing': tournament_dep,
  'uptime': game_dep,
  'mode': rules_dep,
  'rules': rules_dep,
  'conformance': [rules_dep, naive],
  'protocols': cli_dep,
  'net': net_dep,
  'http': [net_dep, wire],
  'websocket': [net_dep, wire],
  'name': base_dep,
  'rating': game_dep,
  'site': [api_dep, wire],
  'description': api_dep,
  'push': push_dep,
  'record': game_dep,
  'notations': game_dep,
}

# The same, for those in search/.
search_tests = {
  'search': search_dep,
  'engines': search_dep,
  'crew': search_dep,
  'variations': analysis_dep,
  'review': review_dep,
  'gravity': train_dep,
  'grid_eval': train_dep,
  'grid_field': search_dep,
  'grid_levels': search_dep,
  'grid_patterns': search_dep,
  'grid_proofs': search_dep,
  'grid_rules': search_dep,
  'pace': search_dep,
  'ultimate_levels': search_dep,
  'ultimate_network': search_dep,
  'ultimate_proofs': search_dep,
  'train': train_dep,
  'tune': train_dep,
}

# And for those in puzzle/.
puzzle_tests = {
  'judge': [puzzle_dep, puzzle_check],
  'prover': [puzzle_dep, puzzle_check],
  'stock': [puzzle_dep, puzzle_check],
}

foreach name, layer : unit_tests + search_tests + puzzle_tests
  folder = name in search_tests ? 'search' : '.'
  folder = name in puzzle_tests ? 'puzzle' : folder
  program = executable(
    'test_' + name,
    folder / 'test_' + name + '.c',
    include_directories: 'support',
    c_args: '-DOWN_CASES="@0@"'.format(meson.current_source_dir() / 'cases'),
    dependencies: [layer, cmocka],
    build_by_default: false,
  )
  test(name, program, timeout: 300)
endforeach
