title: Reasoning, the web, browser, code and file tools, errors and a subagent, in a home with an earlier session
other_content: true
earlier_sessions: true
# Hermes offers these tools only if they have a backend. None is ever reached.
config:
  web: { backend: searxng }
  browser: { backend: "off", cdp_url: "ws://127.0.0.1:9/devtools/browser/none" }
steps:
  - turn:
      replies:
        - { kind: error, status: 429 }
        - { reasoning: true, calls: [web-search, web-extract, browser-navigate, browser-type] }
        - {
            reasoning: true,
            calls: [code, patch, search, terminal-program, skill, read-with-secrets, write, failing, todo, memory],
          }
        - calls: [delegate: [{}]]
