title: The contract's guard, while its callback is held in another session
steps:
  - hold: pre_tool_call
  - parallel:
      - [turn: { session: held, calls: [contract-blocks, contract-allows] }]
      - [held, turn: { session: other, calls: [contract-blocks, contract-allows] }, release]
