title: Payloads with missing and extra arguments
steps:
  - emit: { hook: pre_tool_call, shape: missing }
  - emit: { hook: post_tool_call, shape: missing }
  - emit: { hook: pre_api_request, shape: missing }
  - emit: { hook: post_api_request, shape: missing }
  - emit: { hook: pre_tool_call, shape: extra }
  - emit: { hook: post_tool_call, shape: extra }
  - emit: { hook: pre_api_request, shape: extra }
  - emit: { hook: post_api_request, shape: extra }
