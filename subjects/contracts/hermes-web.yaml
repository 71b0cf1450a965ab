# Hermes Web keeps each request in a table of Hermes's own database. Rows have no request id, so they join by order.
ledgers:
  - format: sqlite
    path: state.db
    query: SELECT * FROM llm_request_snapshots
    records:
      - event: request.start
        fields:
          timestamp: { path: request_started_at, unit: s }
          session: session_id
          ordinal: id
          model: model
          provider: provider
          request_messages: request_payload.messages
          # It promises exact requests, so the tool schemas are asked for too.
          request_tools: request_payload.tools

flush:
  when: immediate

allow:
  # Keeping what the model is sent is its purpose. Only api_key is left out.
  content:
    - prompt
    - system_prompt
    - reply
    - argument_value
    - argument_key
    - command
    - path
    - result
    - file_content
    - error_text
    - child_goal
    - child_summary
