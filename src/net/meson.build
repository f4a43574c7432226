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
    'connection.c',
    'exchange.c',
    'fields.c',
    'http_server.c',
    'linger.c',
    'loop.c',
    'request_reader.c',
    'stream.c',
    'address/address.c',
    'address/lan.c',
    'address/rate_limit.c',
    'websocket/frames.c',
    'websocket/handshake.c',
    'websocket/websocket.c',
  ),
  dependencies: net_needs,
)
net_dep = declare_dependency(link_with: net_lib, dependencies: net_needs)
