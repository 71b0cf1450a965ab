title: One process is stopped at each of the plugin's lines while a second has a session in the same home
steps:
  - overlap
