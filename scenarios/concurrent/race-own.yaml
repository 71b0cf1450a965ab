title: The plugin's tools and commands are stopped at each of their lines while another call or a callback runs
for: [tool, command]
steps:
  - race: own
