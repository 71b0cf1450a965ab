title: A second profile delegates
profiles: [other]
steps:
  - turn: { session: first }
  - turn:
      session: second
      profile: other
      calls:
        - delegate: [calls: [read]]
