title: One turn through the gateway's API server
steps:
  - turn: { entry: gateway, calls: [read] }
