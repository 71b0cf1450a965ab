title: Two sessions call tools while a third's pre-tool callback is held
steps:
  - hold: pre_tool_call
  - parallel:
      - [turn: { session: held, calls: [read] }]
      - - held
        - turn: { session: second, calls: [write] }
        - turn: { session: third, calls: [read] }
        - release
