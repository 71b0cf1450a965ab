title: An unknown tool, arguments that are not JSON, and arguments that are not an object
steps:
  - turn: { calls: [unknown] }
  - turn: { session: malformed, calls: [malformed] }
  - turn: { session: list, calls: [not-an-object] }
