title: Two calls to one tool that end in reverse order, with different outcomes
steps:
  - hold: { hook: post_tool_call, at: dispatch, call: 1, others: 1 }
  - turn: { calls: [read, read-missing] }
