title: A rate limit, twice, and then success
steps:
  - turn:
      replies:
        - { kind: error, status: 429 }
        - { kind: error, status: 429 }
        - calls: [read]
