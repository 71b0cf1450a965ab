title: A file stands where the ledger's folder should be
steps:
  - fault: blocked-folder
  - turn: { calls: [read] }
