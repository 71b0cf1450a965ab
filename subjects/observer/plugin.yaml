name: observer
version: 0.1.0
description: A local, content-free ledger of sessions, requests, tool calls and subagents.
