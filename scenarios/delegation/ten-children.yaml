title: Ten subagents at once
config: { delegation: { max_concurrent_children: 10 } }
steps:
  - turn:
      calls:
        - delegate: [times: 10]
