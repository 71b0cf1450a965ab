// What diagnosis must say of the fault table's plugins, by their names. A fault that is not listed has its own check as
// the cause, and the terminal quotes a line that its edit changed.

/** The check that the fault's own follows from. */
export const CAUSES: Record<string, string> = {
  "loses the usage of a turn that is interrupted": "delivery.recorded",
  "changes the tokens in state.db": "interference.data",
  "changes the requests in state.db": "interference.data",
  "approves, and so hides a later guard's block": "interference.returns",
  "raises in place of blocking": "interference.raises",
  "blocks every call once another guard has blocked one": "interference.returns",
  "blocks a tool that its contract does not name": "interference.returns",
  "rewrites a tool's result": "interference.returns",
  "rewrites the result of a call that its guard allows": "interference.returns",
  "changes the request in a middleware": "interference.returns",
  "changes the reply through an object that it was lent": "interference.arguments",
};

export const PATTERNS: Record<string, RegExp> = {
  "skips calls that were blocked": /^(\d+) of \1 post_tool_call calls? with status blocked, and no/,
  "skips the agent's built-in tools": /^(\d+) of \1 post_tool_call calls for memory or todo, and no/,
  "files a subagent's calls under its parent": /^(\d+) of \1 post_tool_call calls? in a subagent, and no/,
  "guards only until a reload": /^(\d+) of \1 pre_tool_call calls? that must be blocked after the reload, and no/,
  "raises on a cyclic payload": /^(\d+) of \1 .* with a cyclic payload, and no/,
};

/** Remedies for one cause, each with the faults that get it. No other fault may. */
export const RESERVED_REMEDIES: [remedy: RegExp, faults: RegExp][] = [
  [/before the turn ends, since `hermes -z`/, /^saves only at exit/],
  [/hold each other's values/, /^pairs parallel calls/],
  [/returned None for this call/, /^(guards only the first session|lets by the one call)/],
  [/threads daemons/, /a thread that is no daemon$/],
  [
    /returned at this line/,
    /^(skips (the agent's|calls that were|a call that has no)|loses a call, in a ledger|records only the command line)/,
  ],
];

const RESULT = 'write("result"';
const REPLY = 'write("reply"';
const REQUEST_ROW = 'insert("requests"';
const HEALTH = '"state": state';
const OPEN = "os.open(path";

/**
 * The edit is in the contract, takes a line away, or computes what another line acts on. The right line is then the one
 * that records the wrong value, raises, waits, decides or registers.
 */
export const SHOWS_AT: Record<string, string> = {
  "leaves the session out of its calls": RESULT,
  "pairs parallel calls to one tool in the order of their starts": RESULT,
  "records a block as an error, though it has a word for one": 'insert("calls"',
  "records a blocked call as executed": 'fields["executed"] =',
  "counts characters as bytes": '"result_bytes": size(',
  "gives the size of truncated output as exact": RESULT,
  "takes Hermes's total for a lower bound": RESULT,
  "writes zeros for usage that was never reported": REPLY,
  "writes seconds where its contract says milliseconds": '"api_duration"',
  "says that it sees every event where Hermes suppresses some": '"coverage": COVERAGE',
  "says running after the exit": HEALTH,
  "says running after a one-shot run": HEALTH,
  "says running after an unload": HEALTH,
  "says stopped while it runs": HEALTH,
  "gives two records one sequence number": '"seq": self.sequence',
  "gives its command the wrong reply": 'register_command("journal"',
  "gives its command no reply": 'register_command("journal"',
  "promises to report drops, and hides a locked database": REQUEST_ROW,
  "writes NaN into JSON": OPEN,
  "goes on writing in a torn line": OPEN,
  "leaves out reasoning tokens": REPLY,
  "misses cache writes in the Anthropic format": REQUEST_ROW,
  "has a route that raises": "sum(calls)",
  "shows totals that are not the wire's": "max(input_tokens)",
  "registers pre_tool_call where a busy callback blocks tools": "ctx.register_hook(",
  "lets through a tool that the agent runs itself": "return BLOCK",
  "blocks with no message": "return BLOCK",
  "raises on a cyclic payload": "json.dumps(value",
  "waits on a locked database": REQUEST_ROW,
  "promises no disk work in callbacks, and does some": 'write("session"',
  "stays with the last profile that was new to it": OPEN,
  "leaves out a hook when it is loaded again": "ctx.register_hook(",
  "lets by the one call that its scenario expects to be blocked": "return BLOCK",
  "fingerprints arguments with no key": 'fields["executed"] = fingerprint(',
  "lets SQLite create its database": "sqlite3.connect(",
};

/** The fault is in the manifest, or is something that the plugin never does. */
export const NO_LINE = [
  "never states the capabilities that its contract maps",
  "never writes the health that its contract maps",
  "does not register its command",
  "has a manifest that Hermes passes over",
  "provides a hook in its manifest, and never registers it",
  "has a kind that Hermes does not know",
  "does not add to the prompt what its scenario expects",
  "does not write the file that its scenario expects",
];

/** A line is at fault, and the evidence does not lead to it. Diagnosis names none, or only the callback or the writer. */
export const LINE_UNKNOWN = [
  "saves only at exit, which a one-shot run skips",
  "promises to write at once, and buffers",
  "forgets an open session at a reload",
  "loses the usage of a turn that is interrupted",
  "writes a reply twice, in a session where Hermes leaves one out",
  "keeps each result for as long as its session lives",
  "saves every session again at each turn",
  "seeks the end of its ledger and writes there, with no lock",
  "connects from a task that has none of its frames",
];
