title: Success, errors and a block, one call at a time
companions: [guard]
steps:
  - turn:
      replies:
        - calls: [read]
        - calls: [failing]
        - calls: [{ use: read, forbidden: true }]
        - calls: [terminal-failing]
