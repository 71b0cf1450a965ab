title: Hermes starts again when the ledger is older than its retention
steps:
  - turn: { session: old }
  - exit
  - fault: aged-ledger
  - turn: { session: new }
