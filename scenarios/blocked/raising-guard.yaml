title: A guard raises
companions: [raising-guard]
steps:
  - turn: { calls: [{ use: write, forbidden: true }] }
