title: Hermes asks the model for a session title
config: { auxiliary: { title_generation: { enabled: true } } }
steps:
  - turn
