title: A guard is async
companions: [async-guard]
steps:
  - turn: { calls: [{ use: write, forbidden: true }] }
