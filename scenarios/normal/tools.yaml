title: One turn that reads, writes and runs a command, with secrets in the arguments
steps:
  - turn:
      replies:
        - calls: [read-with-secrets]
        - calls: [write]
        - calls: [terminal]
