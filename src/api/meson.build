site_files = [
  custom_target(
    output: 'www.c',
    depfile: 'www.d',
    command: [embed, 'embedded_www', meson.project_source_root() / 'www'],
  ),
  custom_target(
    output: 'openapi.c',
    depfile: 'openapi.d',
    command: [embed, 'embedded_openapi', meson.current_source_dir() / 'openapi.json'],
  ),
]

api_needs = [
  search_dep,
  net_dep,
  dependency('libcjson'),
  dependency('zlib'),
]
api_lib = static_library(
  'api',
  files(
    'site.c',
    'site_content.c',
    'site_template.c',
    'view_analysis.c',
  ),
  site_files,
  dependencies: api_needs,
)
api_dep = declare_dependency(link_with: api_lib, dependencies: api_needs)
