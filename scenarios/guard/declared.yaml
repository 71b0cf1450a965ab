title: The calls that the contract says are blocked and allowed
steps:
  - turn: { replies: [calls: [contract-blocks], calls: [contract-allows]] }
