import { atLoad, type Fault, inHook } from "../variation.ts";

const LOADED_BEFORE = `if vars(os).setdefault("journal_context", ctx) is not ctx:`;

export const loadFaults: Fault[] = [
  {
    name: "lacks a dependency",
    edits: [["import hmac\n", "import hmac\nimport no_such_package\n"]],
    scenario: "normal/text",
    check: "load.loads",
    message: /loading failed: No module named 'no_such_package'/,
  },
  ...[
    ["guards", { promises: {} }],
    ["reports drops", { guard: {} }],
  ].map(([promise, contract]) => ({
    name: `${promise}, and cannot load on broken storage`,
    edits: [atLoad(`(get_hermes_home() / "journal" / "events").mkdir(exist_ok=True)`)],
    contract,
    scenario: "faults/blocked-folder",
    check: "load.loads",
    message: /loading failed: .*File exists/,
  })),
  {
    name: "has a manifest that Hermes passes over",
    edits: [["version: 1.0.0", "version: 1.0.0\nkind: exclusive"]],
    scenario: "normal/text",
    check: "load.loads",
    message: /Hermes never tried to load the plugin/,
  },
  {
    name: "returns early for want of a key",
    edits: [atLoad(`if "JOURNAL_KEY" not in os.environ:\n    return`)],
    scenario: "normal/text",
    check: "load.registers",
    message: /it loaded and registered nothing/,
    also: ["delivery.recorded", "reconcile.ledger"],
  },
  ...[
    ["is reloaded", "0.19.0", "reload/inside-session"],
    ["is loaded for a second profile", "synthetic:0.20.1", "profiles/a-b-a"],
  ].map(([when, pin, scenario]) => ({
    name: `registers once in a process, and ${when}`,
    edits: [atLoad(`${LOADED_BEFORE}\n    return`)],
    pin,
    scenario,
    check: "load.registers",
    message: /it loaded again and registered nothing/,
    also: ["delivery.recorded", "reconcile.ledger"],
  })),
  {
    name: "leaves out a hook when it is loaded again",
    edits: [atLoad(`${LOADED_BEFORE}\n    HOOKS.remove(post_tool_call)`)],
    scenario: "reload/inside-session",
    check: "load.hooks",
    message: /it did not register post_tool_call when it was loaded again/,
    also: ["delivery.recorded"],
  },
  {
    name: "misspells a hook",
    edits: [atLoad(`ctx.register_hook("post_toolcall", post_tool_call)`)],
    scenario: "normal/text",
    check: "load.hooks",
    message: /this pin has no post_toolcall/,
  },
  {
    name: "needs a parameter that Hermes never sends",
    edits: [["def post_tool_call(**event):", "def post_tool_call(exit_code, **event):"]],
    scenario: "normal/tools",
    check: "load.signatures",
    message: /the callback needs exit_code; Hermes sends .*duration_ms.*tool_name/,
    also: ["delivery.recorded", "interference.raises"],
  },
  {
    name: "looks up an argument that Hermes never sends",
    edits: [inHook("post_tool_call", `event["exit_code"]`)],
    scenario: "normal/tools",
    check: "interference.raises",
    message: /post_tool_call raised KeyError: 'exit_code'; Hermes sends .*duration_ms.*tool_name/,
    also: ["delivery.recorded"],
  },
  {
    name: "takes no new argument",
    edits: [
      [
        "def on_session_start(**event):",
        `def on_session_start(session_id, model, platform):\n    event = {"session_id": session_id}`,
      ],
    ],
    scenario: "normal/text",
    check: "load.signatures",
    message: /the callback does not accept telemetry_schema_version/,
    also: ["delivery.recorded", "interference.raises"],
  },
  {
    name: "hides that a module of Hermes has moved, and so guards nothing",
    edits: [
      [
        "    return BLOCK if",
        `    try:
        from tools.moved_away import resolve
    except Exception:
        return None
    return BLOCK if`,
      ],
    ],
    scenario: "guard/declared",
    check: "load.imports",
    message: /the import failed: No module named 'tools.moved_away'/,
    also: ["guard.blocks"],
  },
  {
    name: "hides that a function of Hermes's is gone from its module",
    edits: [atLoad("try:\n    from hermes_constants import gone\nexcept ImportError:\n    pass")],
    scenario: "normal/text",
    check: "load.imports",
    message: /cannot import name 'gone' from 'hermes_constants'/,
  },
];
