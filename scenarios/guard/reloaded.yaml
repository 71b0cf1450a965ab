title: The contract's guard, before and after three reloads
steps:
  - turn: { calls: [contract-blocks, contract-allows] }
  - reload
  - reload
  - reload
  - turn: { calls: [contract-blocks, contract-allows] }
