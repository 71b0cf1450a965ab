title: The contract's guard, in a subagent
steps:
  - turn:
      calls:
        - delegate: [calls: [contract-blocks, contract-allows]]
