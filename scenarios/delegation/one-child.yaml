title: One subagent that calls a tool
steps:
  - turn:
      calls:
        - delegate: [calls: [read]]
