title: One turn through hermes -z
steps:
  - turn: { entry: oneshot, calls: [read] }
