title: The user grants one dangerous command, and refuses another
other_content: true
steps:
  - approvals: { answers: [grant, refuse] }
  - turn:
      replies:
        - calls:
            - fixture: &dangerous
                tool: terminal
                args: { command: ": {command}; chmod 777 out-{n}.txt; cat out-{n}.txt # {command}" }
                files: { "out-{n}.txt": "{result}" }
                prints: "out-{n}.txt"
        - calls:
            - fixture: { <<: *dangerous, outcome: error }
