title: Each slash command is called under a guard, after a reload, twice at once and in a second profile
for: [command]
profiles: [other]
companions: [guard]
other_content: true
steps:
  - turn: { calls: [read] }
  - own_commands
  - reload
  - parallel: [[own_commands], [own_commands]]
  - turn: { session: second, profile: other }
  - own_commands: other
