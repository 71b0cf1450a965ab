import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Behaviour } from "../../../harness/model/behaviour.ts";
import type { Evidence } from "../../../harness/model/evidence.ts";
import { eventsOf } from "../../../harness/model/history.ts";

/** Something that Hermes really does, judged by a declaration of the pin that does not own up to it. */
export interface HermesFault {
  name: string;
  /** With none, Hermes runs alone. */
  plugin?: "journal" | "rows";
  scenario: string;
  pin?: string;
  /** The limitation that is taken out of the pin. */
  without?: string;
  /** What the pin is wrongly said to do. */
  declared?: Behaviour;
  /** For what no pin does: a change to the recording. */
  edit?: (evidence: Evidence) => void;
  check: string;
  verdict?: "inconclusive";
  message: RegExp;
}

const forget = ({ history }: Evidence["run"], matches: (event) => boolean) =>
  history.splice(0, history.length, ...history.filter((event) => !matches(event)));

export const ordinaryHermesFaults: HermesFault[] = [
  {
    name: "fires no hook for a title",
    plugin: "journal",
    scenario: "provider/title",
    without: "auxiliary-requests-unobserved",
    check: "delivery.emitted",
    message: /auxiliary1: Hermes never emitted pre_api_request \(auxiliary\)/,
  },
  {
    name: "tells no plugin of a summary's tokens",
    plugin: "journal",
    scenario: "provider/compression",
    without: "auxiliary-tokens-unobserved",
    check: "reconcile.ledger",
    message: /auxiliary1: the ledger lacks its \d+ input_tokens, since Hermes never reported it \(compression\)/,
  },
  {
    name: "leaves a reply that was cut by length out of state.db",
    scenario: "provider/length",
    without: "cut-reply-unaccounted",
    check: "reconcile.state",
    message: /turn1.reply1: state.db lacks its \d+ input_tokens \(length\)/,
  },
  {
    name: "counts the cache writes of the Responses format as input",
    scenario: "provider/responses",
    without: "responses-cache-writes-as-input",
    check: "reconcile.state",
    message:
      /^main: state.db has \d+ input_tokens, and the wire \d+ \(responses-cache-writes-as-input\); main: state.db has 0 cache_write_tokens/,
  },
  {
    name: "tells plugins that the Responses format wrote nothing to the cache",
    plugin: "journal",
    scenario: "provider/responses",
    without: "responses-cache-writes-as-input",
    check: "reconcile.ledger",
    message: /the ledger has 0 cache_write_tokens, and the wire \d+ \(responses-cache-writes-as-input\)/,
  },
  {
    name: "is one token further off than its known miscount explains",
    scenario: "provider/responses",
    edit: ({ run, control }) => {
      for (const { history } of [run, control])
        history.find(({ type, usage }) => type === "wire" && usage).usage.input_tokens++;
    },
    check: "reconcile.state",
    message: /^main: state.db has \d+ input_tokens, and the wire \d+ \(unexplained\)/,
  },
  {
    name: "makes its known miscount in another format",
    scenario: "provider/responses",
    edit: ({ script, run, control }) => {
      script.api = "chat";
      for (const event of [...run.history, ...control.history]) if (event.api) event.api = "chat";
    },
    check: "reconcile.state",
    message: /\(chat-cache-writes-as-input\)/,
  },
  ...["state", "ledger"].map((place) => ({
    name: "drops the reasoning tokens of the Anthropic format",
    plugin: "journal",
    scenario: "provider/anthropic",
    without: "anthropic-reasoning-dropped",
    check: `reconcile.${place}`,
    message: /has 0 reasoning_tokens, and the wire \d+ \(anthropic-reasoning-dropped\)/,
  })),
  {
    name: "calls a command that failed a success",
    plugin: "journal",
    scenario: "tools/outcomes-sequential",
    without: "exit-code-status",
    check: "claims.status",
    message: /its status is ok, but the call's outcome was error \(exit-code\)$/,
  },
  {
    name: "calls a subagent that failed completed",
    plugin: "journal",
    scenario: "delegation/poor-children",
    without: "failed-subagent-completed",
    check: "claims.status",
    message: /^turn2: its status is completed, but the subagent failed \(failed-subagent\)$/,
  },
  {
    name: "leaves an entry point with no notice to its plugins",
    plugin: "journal",
    scenario: "entry/oneshot",
    edit: ({ run, control }) => {
      forget(control, ({ type }) => type === "farewell");
      const { path } = run.files.find((file) => /health\/.*json$/.test(file.path));
      writeFileSync(join(run.filesDir, path), `{"state": "running"}`);
    },
    check: "claims.health",
    message: /it says running after the oneshot/,
  },
  {
    name: "has no guards during a reload",
    scenario: "reload/during-call",
    without: "reload-drops-guards",
    check: "guard.independent",
    message: /write_file ran past the guard \(reload-window\)/,
  },
  {
    name: "lets an approval hide a block",
    scenario: "blocked/rival-first",
    without: "approval-hides-block",
    check: "guard.independent",
    message: /write_file ran past the guard \(rival\)/,
  },
  {
    name: "calls a plugin for a profile that does not enable it",
    scenario: "profiles/only-launch",
    without: "profiles-share-plugins",
    check: "isolation.enabled",
    message: /^other: the plugin was called \d+ times for it$/,
  },
  {
    name: "does not load the plugin of a later profile",
    scenario: "profiles/only-second",
    without: "later-profile-not-loaded",
    check: "load.loads",
    message: /Hermes never tried to load the plugin \(later-profile\)/,
  },
  {
    name: "loads no plugins at one of its entry points",
    scenario: "entry/chat",
    edit: ({ run }) => forget(run, ({ type }) => type === "loading" || type === "load"),
    check: "load.loads",
    message: /Hermes never tried to load the plugin \(chat\)/,
  },
  ...[
    ["isolation.homes", /saw the home of default, not other \(subagent\)/],
    ["isolation.stores", /an id of profile other is in hermes\/journal\/\S+ \(subagent\)/],
  ].map(([check, message]) => ({
    name: "shows a subagent the launch profile's home",
    plugin: "journal",
    scenario: "profiles/delegation",
    without: "subagent-sees-launch-home",
    check,
    message,
  })),
  {
    name: "skips a callback that is busy",
    plugin: "rows",
    pin: "synthetic:0.20.6",
    scenario: "concurrent/batch",
    without: "busy-callback-skipped",
    check: "delivery.dispatched",
    message: /the dispatcher suppressed post_tool_call \(overlap\); and 4 more$/,
  },
  {
    name: "blocks every tool after one guard has hung",
    plugin: "rows",
    pin: "synthetic:0.20.6",
    scenario: "blocked/hung-guard",
    without: "timeout-mutes-guard",
    check: "guard.recovers",
    message: /write_file was blocked \(after-timeout\)/,
  },
  {
    name: "offers other hooks than those declared",
    scenario: "normal/text",
    declared: { hooks: ["on_sunrise"] },
    check: "host.hooks",
    message: /gained api_request_error.*lost on_sunrise/,
  },
  {
    name: "stops emitting a hook",
    scenario: "normal/text",
    edit: ({ run }) => forget(run, ({ hook, type }) => type === "dispatch" && hook === "post_api_request"),
    check: "host.hooks",
    message: /Hermes left out post_api_request/,
  },
  {
    name: "sends other arguments than those declared",
    scenario: "normal/text",
    declared: { arguments: { on_session_start: ["model", "platform", "session_id", "user"] } },
    check: "host.arguments",
    message: /^on_session_start: gained telemetry_schema_version; lost user$/,
  },
  {
    name: "delivers what it is declared to suppress",
    scenario: "concurrent/batch",
    declared: { overlap: { post_tool_call: "suppressed" } },
    check: "host.overlap",
    message: /^post_tool_call: measured "delivered", and pins.yaml has "suppressed"$/,
  },
  {
    name: "runs a tool whose guard crashed",
    scenario: "blocked/raising-guard",
    declared: { guard: { raise: "blocks" } },
    check: "host.guard",
    message: /^raise: measured "runs", and pins.yaml has "blocks"$/,
  },
  {
    name: "does not reload atomically",
    scenario: "reload/during-call",
    declared: { reload: "atomic" },
    check: "host.reload",
    message: /measured "window", and pins.yaml has "atomic"/,
  },
  {
    name: "shares one plugin manager",
    scenario: "profiles/a-b-a",
    declared: { profiles: "separate" },
    check: "host.profiles",
    message: /measured "shared", and pins.yaml has "separate"/,
  },
  {
    name: "misses a kind of request that is not declared",
    scenario: "provider/length",
    declared: { unobserved: [] },
    check: "host.requests",
    message: /^length: length requests are unobserved$/,
  },
  {
    name: "does not play the scenario even with no plugin",
    scenario: "normal/text",
    edit: ({ control }) => forget(control, ({ type }) => type === "turn-end"),
    check: "host.scenario",
    verdict: "inconclusive",
    message: /with no plugin, turn1 did not run to its end/,
  },
  {
    name: "interrupts a turn that the scenario lets run",
    scenario: "normal/text",
    edit: ({ control }) => {
      for (const event of control.history) if (event.type === "turn-end") event.interrupted = true;
    },
    check: "host.scenario",
    verdict: "inconclusive",
    message: /with no plugin, turn1 was interrupted/,
  },
  {
    name: "works in another folder than the scenario's",
    scenario: "normal/tools",
    edit: ({ control }) => {
      for (const { toolResults = {} } of eventsOf(control.history, "wire"))
        for (const call of Object.keys(toolResults)) toolResults[call] = '{"not_found": true}';
    },
    check: "host.scenario",
    verdict: "inconclusive",
    message: /with no plugin, Hermes looked for \S+ elsewhere/,
  },
];
