# One program for each fuzz_NAME.c, with the layer that it tests. `run` builds them, with clang.
fuzz_targets = {
  'frames': net_dep,
  'headers': net_dep,
  'moves': rules_dep,
  'name': base_dep,
  'protocols': cli_dep,
  'record': game_dep,
  'request': api_dep,
}

foreach name, layer : fuzz_targets
  executable(
    'fuzz_' + name,
    'fuzz_' + name + '.c',
    dependencies: layer,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
