title: One profile runs a turn in the middle of another's tool call
profiles: [other]
steps:
  - hold: { hook: pre_tool_call, at: dispatch }
  - parallel:
      - [turn: { session: first, calls: [read] }]
      - [held, turn: { session: second, profile: other, calls: [read] }, release]
