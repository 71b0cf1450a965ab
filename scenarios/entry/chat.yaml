title: One turn through hermes chat -q
steps:
  - turn: { entry: chat, calls: [read] }
