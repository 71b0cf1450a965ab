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
  args: { path: "{path}.txt" }
  outcome: error
  result: { content: "", error: "File not found: {path}.txt" }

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
