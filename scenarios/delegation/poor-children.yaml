title: One subagent's request is refused, and another's output does not fit its schema
steps:
  - turn:
      calls:
        - delegate:
            - replies: [{ kind: error, status: 400 }]
            - schema: invalid
