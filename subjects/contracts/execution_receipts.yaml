# Execution receipts. They need the hook execution_receipt, so on a Hermes without it load.hooks fails.
ledgers:
  - format: jsonl
    path: execution-receipts/receipts.jsonl
    records:
      # The sequence number is left out: each agent counts its own.
      - event: tool.end
        when: { schema_version: hermes.execution_receipt.v0 }
        fields:
          timestamp: timestamp
          session: session_id
          turn: turn_id
          request: api_request_id
          call: tool_call_id
          tool: tool_name
          status: status
          duration_ms: duration_ms
          evidence_gaps: evidence_gaps

commands:
  - run: /receipts status
  - run: /receipts tail 1
  - run: /receipts gaps
