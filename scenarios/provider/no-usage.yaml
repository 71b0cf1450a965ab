title: A reply reports no usage
steps:
  - turn: { replies: [{ calls: [read], usage: false }] }
