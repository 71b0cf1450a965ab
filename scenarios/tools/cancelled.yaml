title: An interrupt stops one call and skips the next
steps:
  - parallel:
      - [turn: { calls: [terminal-interrupted, terminal-skipped] }]
      - [interrupt]
  - turn
