title: A guard blocks with no message
companions: [silent-guard]
steps:
  - turn: { calls: [{ use: write, forbidden: true }] }
