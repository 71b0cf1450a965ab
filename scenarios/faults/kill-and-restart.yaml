title: Hermes is killed, leaves a torn last line, and starts again
steps:
  - turn: { session: before, calls: [read] }
  - kill
  - fault: torn-line
  - turn: { session: after, calls: [read] }
