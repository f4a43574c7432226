project(
  'noughts',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DNOUGHTS_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wvla',
    '-fstack-protector-strong',
  ),
  language: 'c',
)

# Paths that go on past a failed check make gcc warn of faults that cannot happen.
if get_option('b_sanitize').contains('undefined')
  add_project_arguments('-fno-sanitize-recover=undefined', language: 'c')
endif

subdir('src')
noughts = executable('noughts', 'src/main.c', dependencies: cli_dep, install: true)

install_man('docs/noughts.1')
install_data('LICENSE', 'docs/blocked-words.txt', install_dir: get_option('datadir') / 'doc/noughts')
configure_file(
  input: 'scripts/noughts.service.in',
  output: 'noughts.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)

subdir('tests')
