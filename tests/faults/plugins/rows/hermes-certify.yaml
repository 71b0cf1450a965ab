ledgers:
  - format: sqlite
    path: rows/rows.db
    query: SELECT * FROM requests
    records:
      - event: request.end
        fields:
          timestamp: at
          session: { path: session, hash: sha256 }
          request: { path: request, hash: sha256 }
          prompt_tokens: prompt
          input_tokens: { path: prompt, minus: [cached, cache_written] }
          output_tokens: completion

  - format: sqlite
    path: rows/rows.db
    query: SELECT * FROM calls
    records:
      - event: tool.end
        fields:
          timestamp: at
          session: { path: session, hash: sha256 }
          call: { path: call, hash: sha256 }
          tool: tool
          status: { path: outcome, values: { success: ok, denied: blocked, failure: error } }
          duration_ms: { path: seconds, unit: s }

flush: { when: immediate }
