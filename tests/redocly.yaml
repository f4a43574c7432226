extends:
  - recommended-strict
rules:
  # A WebSocket's only success is 101.
  operation-2xx-response: off
