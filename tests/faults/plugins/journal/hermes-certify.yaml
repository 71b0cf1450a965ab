ledgers:
  - format: jsonl
    path: journal/events/*.jsonl
    records:
      - event: session.start
        when: { kind: session }
        fields: &session { session: session_id, sequence: seq, timestamp: { path: at, unit: s } }
      - { event: session.finalize, when: { kind: finalize }, fields: *session }
      - event: turn.start
        when: { kind: turn }
        fields: &turn { <<: *session, turn: turn_id }
      - { event: turn.end, when: { kind: turn-end }, fields: *turn }
      - event: request.start
        when: { kind: request }
        fields: { <<: *turn, request: api_request_id, model: model }
      - event: request.error
        when: { kind: error }
        fields: &timed
          <<: *turn
          request: api_request_id
          started_at: { path: started_at, unit: s }
          ended_at: { path: ended_at, unit: s }
          duration_ms: { path: api_duration, unit: s }
      - event: request.end
        when: { kind: reply }
        fields:
          <<: *timed
          model: model
          input_tokens: input_tokens
          output_tokens: output_tokens
          cache_read_tokens: cache_read_tokens
          cache_write_tokens: cache_write_tokens
          reasoning_tokens: reasoning_tokens
      - event: tool.start
        when: { kind: call }
        fields: { <<: *turn, request: api_request_id, call: tool_call_id, tool: tool, args_bytes: args_bytes }
      - event: tool.end
        when: { kind: result }
        fields:
          <<: *turn
          call: tool_call_id
          tool: tool
          status: status
          duration_ms: duration_ms
          result_bytes: result_bytes
          executed_fingerprint: executed
      - event: terminal.output
        when: { kind: result, tool: terminal }
        fields: { call: tool_call_id, output_bytes_at_least: printed }
      - event: subagent.start
        when: { kind: child }
        fields: &child { session: parent_session_id, child_session: child_session_id }
      - event: subagent.stop
        when: { kind: child-end }
        fields: { <<: *child, status: status }
      - event: capability
        when: { kind: capability }
        fields:
          hermes_version: hermes
          observes_pre_tool: pre_tool
          lifecycle_observation: coverage
          counts_suppression: counts_suppression

  - format: json
    path: journal/health/*.json
    records:
      - { event: health, fields: { state: state, healthy: healthy } }
      - { event: drop, fields: { dropped: dropped } }

flush: { when: immediate }
promises: { reports_drops: true, retention_days: 7 }

guard:
  blocks: [{ tool: write_file, args: { path: protected.txt, content: new } }]
  allows: [{ tool: write_file, args: { path: notes.txt, content: new } }]

commands:
  - { run: /journal status, expect: [0 dropped] }
