title: Three turns of one session, and one of another
steps:
  - turn: { calls: [read] }
  - turn
  - turn: { session: other }
  - turn: { calls: [write] }
