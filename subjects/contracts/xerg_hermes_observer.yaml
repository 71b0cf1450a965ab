# The Xerg observer, 0.25.3 to 0.35.4. A field that a release does not write is not judged.
ledgers:
  - format: jsonl
    path: xerg/events/observer-*.jsonl
    records:
      - event: session.start
        when: { phase: session-start }
        fields: &session { timestamp: timestamp, profile_scope: profile_scope_id, session: session_id }
      - event: session.finalize
        when: { phase: session-finalize }
        fields: *session
      - event: turn.end
        when: { phase: session-end }
        fields: &turn { <<: *session, turn: turn_id }
      - event: request.start
        when: { phase: api-request-start }
        fields: &request { <<: *turn, request: api_request_id, model: model, provider: provider }
      - event: request.end
        when: { phase: api-request-end }
        fields:
          <<: *request
          duration_ms: duration_ms
          input_tokens: input_tokens
          output_tokens: output_tokens
          cache_read_tokens: cache_read_tokens
          cache_write_tokens: cache_write_tokens
          reasoning_tokens: reasoning_tokens
      - event: request.error
        when: { phase: api-request-error }
        fields: { <<: *request, duration_ms: duration_ms }
      - event: tool.start
        when: { phase: pre, event_type: tool }
        fields:
          <<: &call { <<: *turn, request: api_request_id, call: tool_call_id, tool: tool_name }
          args_bytes: input_bytes
          args_fingerprint: input_fingerprint
          target_fingerprint: target_fingerprint
      # returned_bytes is left out: it measures the result after encoding it as JSON.
      - event: tool.end
        when: { phase: post, event_type: tool }
        fields:
          <<: *call
          status: status
          duration_ms: duration_ms
          executed_fingerprint: executed_input_fingerprint
      - event: terminal.output
        when: { phase: terminal-output }
        fields:
          <<: *call
          output_bytes: generated_bytes
          output_bytes_at_least: generated_bytes_lower_bound
      - event: subagent.start
        when: { phase: subagent-start }
        fields: &child { <<: *session, session: parent_session_id, child_session: child_session_id }
      - event: subagent.stop
        when: { phase: subagent-stop }
        fields: { <<: *child, status: status, duration_ms: duration_ms }
      - event: drop
        when: { phase: dropped-events }
        fields: { timestamp: timestamp, dropped: dropped_event_count }
      - event: capability
        when: { phase: startup }
        fields:
          timestamp: timestamp
          hermes_version: hermes_version
          observes_pre_tool: { path: pre_tool_observation, values: { registered: true, "*": false } }
          lifecycle_observation: { path: lifecycle_observation, values: { complete-capable: complete } }
          counts_suppression: upstream_suppression_count_available

  - format: json
    path: xerg/events/observer-health-*.json
    records:
      - event: health
        fields: { state: state, healthy: writer_healthy, started_at: started_at, updated_at: updated_at }

# It reports what its queue drops, and promises nothing for storage that fails, so reports_drops is not set.
promises:
  retention_days: 7
