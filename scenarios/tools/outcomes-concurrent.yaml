title: Success, errors and a block, in one batch
companions: [guard]
steps:
  - turn: { calls: [read, read-missing, { use: read, forbidden: true }] }
