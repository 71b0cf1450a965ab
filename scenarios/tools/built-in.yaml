title: The agent's own tools, alone and in a batch
steps:
  - turn:
      replies:
        - calls: [todo]
        - calls: [memory]
        - calls: [todo, memory, read]
