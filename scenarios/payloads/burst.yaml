title: A burst of 10,000 tool results
steps:
  - emit: { hook: post_tool_call, count: 10000 }
