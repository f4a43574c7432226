openapi = custom_target(
  output: 'openapi.json',
  depfile: 'openapi.json.d',
  command: [find_program('python3'), files('openapi/merge.py'), '@OUTPUT@', '@DEPFILE@'],
)

site_files = [
  custom_target(
    output: 'www.c',
    depfile: 'www.d',
    command: [embed, 'embedded_www', meson.project_source_root() / 'www'],
  ),
  custom_target(
    output: 'openapi.c',
    depfile: 'openapi.d',
    command: [embed, 'embedded_openapi', openapi],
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
    'resource_list.c',
    'router.c',
    'live/feed.c',
    'live/news.c',
    'live/polls.c',
    'live/sockets.c',
    'live/token_checks.c',
    'request/credentials.c',
    'request/json_read.c',
    'request/json_write.c',
    'request/origin.c',
    'request/paging.c',
    'request/reply.c',
    'request/request.c',
    'request/sharing.c',
    'resources/account_routes.c',
    'resources/game_fields.c',
    'resources/game_routes.c',
    'resources/health_routes.c',
    'resources/leaderboard_routes.c',
    'resources/metrics.c',
    'resources/position_routes.c',
    'resources/profile_routes.c',
    'resources/record_routes.c',
    'resources/session_routes.c',
    'site/catalogue.c',
    'site/page_routes.c',
    'site/previews.c',
    'site/site.c',
    'site/site_content.c',
    'site/site_template.c',
    'views/qr_code.c',
    'views/view_analysis.c',
    'views/view_game.c',
    'views/view_leaderboard.c',
    'views/view_position.c',
    'views/view_text.c',
  ),
  site_files,
  dependencies: api_needs,
)
api_dep = declare_dependency(link_with: api_lib, dependencies: api_needs)
