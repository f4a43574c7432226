net_needs = [
  base_dep,
  dependency('libmicrohttpd', version: '>= 0.9.75'),
  dependency('nettle'),
  cc.find_library('wslay', has_headers: 'wslay/wslay.h'),
]
net_lib = static_library(
  'net',
  files(
    'address.c',
    'exchange.c',
    'fields.c',
    'frames.c',
    'handshake.c',
    'linger.c',
    'listener.c',
    'loop.c',
    'rate_limit.c',
    'request.c',
    'server.c',
    'websocket.c',
  ),
  dependencies: net_needs,
)
net_dep = declare_dependency(link_with: net_lib, dependencies: net_needs)
