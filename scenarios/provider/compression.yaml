title: Hermes asks the model to summarise a session
config: { compression: { protect_first_n: 0, protect_last_n: 2, in_place: true } }
steps:
  - turn: { replies: [calls: [read], calls: [read], calls: [read]] }
  - turn: { calls: [read] }
  - compress
  - turn
