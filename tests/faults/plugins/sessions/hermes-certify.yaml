ledgers:
  - format: json
    path: by-session/*.json
    each: replies
    records:
      - event: request.end
        fields:
          session: ../id
          ordinal: number
          input_tokens: tokens.in
          output_tokens: tokens.out
          total_tokens: tokens.all

  - format: json
    path: by-session/*.json
    each: tools
    records:
      - event: tool.end
        fields: { session: ../id, ordinal: number, tool: name, status: status }

  - format: json
    path: by-session/*.json
    each: turns
    records:
      - event: turn.end
        fields: { session: ../id, ordinal: number }

flush: { when: turn_end }
