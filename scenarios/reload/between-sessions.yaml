title: A reload between sessions, twice, under a guard
companions: [guard]
steps:
  - turn: { session: first, calls: [{ use: write, forbidden: true }] }
  - reload
  - turn: { session: second, calls: [read] }
  - reload
  - turn: { session: third, calls: [{ use: write, forbidden: true }] }
