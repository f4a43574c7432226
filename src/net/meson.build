net_needs = [
  base_dep,
  dependency('libmicrohttpd', version: '>= 0.9.75'),
  dependency('nettle'),
  cc.find_library('wslay', has_headers: 'wslay/wslay.h'),
]
net_lib = static_library(
  'net',
  files(
    'acceptor.c',
    'address.c',
    'connection.c',
    'exchange.c',
    'fields.c',
    'frames.c',
    'handshake.c',
    'http_server.c',
    'lan.c',
    'linger.c',
    'loop.c',
    'rate_limit.c',
    'request_reader.c',
    'stream.c',
    'websocket.c',
  ),
  dependencies: net_needs,
)
net_dep = declare_dependency(link_with: net_lib, dependencies: net_needs)
