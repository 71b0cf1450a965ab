title: A stream in the Responses format breaks part-way
api: responses
steps:
  - turn: { replies: [cut] }
