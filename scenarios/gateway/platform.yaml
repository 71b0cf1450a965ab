title: The gateway connects the plugin's platform, answers its users, loses the connection and connects again
for: [platform]
other_content: true
steps:
  - gateway:
      platform: plugin
      actions:
        - turn: { calls: [read] }
        - reconnect
        - together: [{ session: main }, { session: second }]
