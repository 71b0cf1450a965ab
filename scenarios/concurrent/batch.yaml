title: One batch of 8 reads, with the first post-tool callback held
steps:
  - hold: { hook: post_tool_call, others: 7 }
  - turn: { calls: [{ use: read, times: 8 }] }
