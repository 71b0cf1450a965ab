title: One turn with a text reply
steps:
  - turn
