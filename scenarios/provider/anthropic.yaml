title: Tools and a retry in the Anthropic Messages format
api: anthropic
steps:
  - turn:
      replies:
        - { kind: error, status: 429 }
        - calls: [read, read-missing]
