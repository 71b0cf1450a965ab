title: A user's message passes the gateway's own hook
for: ["hook:pre_gateway_dispatch"]
other_content: true
steps:
  - gateway:
      actions:
        - turn: { session: first }
