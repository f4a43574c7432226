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
  service_dep,
  net_dep,
  dependency('libcjson'),
  dependency('libqrencode'),
  dependency('zlib'),
]
api_lib = static_library(
  'api',
  files(
    'api.c',
    'credentials.c',
    'feed.c',
    'game_fields.c',
    'games.c',
    'json_read.c',
    'json_write.c',
    'metrics.c',
    'news.c',
    'operations.c',
    'origin.c',
    'pages.c',
    'polls.c',
    'positions.c',
    'qr_code.c',
    'reply.c',
    'request.c',
    'router.c',
    'routes.c',
    'site.c',
    'site_content.c',
    'site_template.c',
    'sockets.c',
    'token_checks.c',
    'view_analysis.c',
    'view_game.c',
    'view_position.c',
    'view_text.c',
  ),
  site_files,
  dependencies: api_needs,
)
api_dep = declare_dependency(link_with: api_lib, dependencies: api_needs)
