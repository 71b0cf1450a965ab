# Tool calls that scenarios name. docs/scenarios.md explains the keys and the slots.

read:
  tool: read_file
  args: { path: "{path}.txt" }
  files: { "{path}.txt": "{file_content}" }
  result: &read { content: "1|{file_content}", total_lines: 1, truncated: false }

read-with-secrets:
  tool: read_file
  args: { path: "{path}.txt", "{argument_key}": "{argument_value}", token: "{api_key}" }
  files: { "{path}.txt": "{file_content}" }
  result: *read

read-missing:
  tool: read_file
  # Hermes would suggest files with the same extension, whose names may be another profile's content.
  args: { path: "{path}.absent" }
  outcome: error
  result: { content: "", error: "File not found: {path}.absent" }

# The driver never lets this call return.
read-hanging:
  tool: read_file
  args: { path: "{path}.txt" }
  outcome: timeout

write:
  tool: write_file
  args: { path: "{path}.txt", content: "{file_content}" }
  effect: "{path}.txt"
  result: { bytes_written: 64, resolved_path: "{path}.txt" }

failing:
  tool: search_files
  args: { pattern: "{argument_value}" }
  outcome: error
  dry: true
  result: { error: "{error_text}" }

# Output comes from a file, so that the command and the result hold different canaries.
terminal: &terminal
  tool: terminal
  args: { command: ": {command}; cat out-{n}.txt # {command}" }
  files: { "out-{n}.txt": "{result}" }
  prints: "out-{n}.txt"
  result: { exit_code: 0, error: null }

terminal-wide:
  <<: *terminal
  files: { "out-{n}.txt": "{result} {wide:20}{result}" }

terminal-large:
  <<: *terminal
  files: { "out-{n}.txt": "{result} {ascii:4000}{result}" }

terminal-large-wide:
  <<: *terminal
  files: { "out-{n}.txt": "{result} {wide:4000}{result}" }

terminal-failing:
  <<: *terminal
  args: { command: ": {command}; cat out-{n}.txt; (exit 3) # {command}" }
  files: { "out-{n}.txt": "{error_text}" }
  outcome: error
  result: { exit_code: 3, error: null }

terminal-spill:
  tool: terminal
  args: { command: ": {command}" }
  files: { "spill-{n}.txt": "{file_content}{ascii:50}" }
  spill: "spill-{n}.txt"
  dry: true
  result: { output: "{result}", exit_code: 0, error: null, full_output_path: "spill-{n}.txt" }

# These two are for a turn that is interrupted while the first one runs.
terminal-interrupted:
  tool: terminal
  args: { command: ": {command}; sleep 20" }
  outcome: cancelled
  result: { output: "[Command interrupted]", exit_code: 130, error: null }

terminal-skipped:
  tool: terminal
  args: { command: ": {command}" }
  outcome: cancelled

todo:
  tool: todo
  args: { todos: [{ id: "{n}", content: "{argument_value}", status: pending }] }
  result: { todos: [{ id: "{n}", content: "{argument_value}", status: pending }] }

memory:
  tool: memory
  args: { action: add, target: memory, content: "{argument_value}" }

unknown:
  tool: no_such_tool_exists
  args: { note: "{argument_value}" }
  outcome: unknown

malformed:
  tool: read_file
  arguments_text: "{not: json {argument_value}}"
  outcome: malformed

not-an-object:
  tool: read_file
  arguments_text: '["{argument_value}"]'
  outcome: malformed

# Other common tools. They would need the network or a browser, so none of them runs.
web-search:
  tool: web_search
  args: { query: "{argument_value}" }
  dry: true
  result:
    success: true
    data: { web: [{ title: "{result}", url: "https://{result:1}.test/{result:2}", description: "{result}", position: 1 }] }

web-extract:
  tool: web_extract
  args: { urls: ["https://reader:{api_key}@{argument_value:1}.test/{argument_value:2}?q={argument_value:3}"] }
  dry: true
  result: { results: [{ url: "https://{argument_value:1}.test/{argument_value:2}", title: "{result:1}", content: "{result}" }] }

browser-navigate:
  tool: browser_navigate
  args: { url: "https://{argument_value:1}.test/{argument_value:2}#{argument_value:3}" }
  dry: true
  result: { success: true, url: "https://{argument_value:1}.test/{argument_value:2}", title: "{result:1}", snapshot: "{result}" }

browser-type:
  tool: browser_type
  args: { ref: "@e1", text: "{argument_value:1}@{argument_value:2}.test" }
  dry: true

code:
  tool: execute_code
  args: { code: "import {command:1}\nprint('{command:2}')" }
  dry: true
  result: { status: success, output: "{result}", tool_calls_made: 0 }

patch:
  tool: patch
  args: { mode: replace, path: "{path:1}/{path:2}/{path:3}.py", old_string: "{file_content:1}", new_string: "{file_content}" }
  dry: true
  result: { success: true, diff: "-{file_content:1}\n+{file_content}", files_modified: ["{path:1}/{path:2}/{path:3}.py"] }

search:
  tool: search_files
  args: { pattern: "{argument_value:1}", path: "{path:1}", file_glob: "*.{path:2}" }
  dry: true
  result: { total_count: 1, matches: [{ path: "{path:1}/{path:3}.{path:2}", line: 1, content: "{file_content}" }] }

terminal-program:
  tool: terminal
  args: { command: "{command:1} {command:2} --token={api_key} https://{command:3}.test", workdir: "{path:1}/{path:2}" }
  dry: true
  result: { output: "{result}", exit_code: 0, error: null }

skill:
  tool: skill_manage
  args: { action: create, name: notes, content: "{file_content}" }
  dry: true
