title: Turns in profiles A, B and A again, in one process
profiles: [other]
steps:
  - turn: { session: first, calls: [read] }
  - turn: { session: second, profile: other, calls: [read] }
  - turn: { session: third, calls: [read] }
