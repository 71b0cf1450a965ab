import type { Evidence } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { ROUTINE_WARNING } from "../../../model/hermes.ts";
import { eventsOf } from "../../../model/history.ts";
import { type Check, judged } from "../check.ts";
import { normalise } from "../interference/normalise.ts";
import { ownCallsOf } from "../inventory/calls.ts";
import { callbacksOf, endOf, registrationsOf } from "../views.ts";

/** Hermes puts this in whatever it logs of a request. It says which provider is selected, and nothing of it. */
const ROUTE_TAG = /\bprovider=\S+/g;

const mentions = (message: string, name: string): boolean =>
  message
    .replace(ROUTE_TAG, "")
    .split(/[^\w-]+/)
    .includes(name);

/** What fails for want of these fails only in the sandbox. The plugin's own tries are for privacy.connections. */
const refusedHosts = ({ run }: Evidence): string[] =>
  eventsOf(run.history, "connect").flatMap(({ target, refused }) => (refused ? target : []));

/** Hermes's warnings and errors about the plugin, less those that only repeat what another check reports. */
function warningsOf(evidence: Evidence) {
  const { run, control, subject } = evidence;
  const logged = eventsOf(run.history, "logged");
  if (logged.length === 0) return [];
  const usual = new Set(eventsOf(control.history, "logged").map(({ message }) => normalise(message, control)));
  const own = registrationsOf(run).flatMap(({ kind, name }) => (kind === "hook" || kind === "middleware" ? [] : name));
  const names = [subject?.name ?? "", ...own].filter(Boolean);
  const reported = [
    ...ownCallsOf(evidence).flatMap(({ call, verdict }) => (verdict === "worked" ? [] : call.name)),
    ...callbacksOf(run).flatMap((callback) => (endOf(callback)?.outcome === "raised" ? callback.dispatch.hook : [])),
    ...eventsOf(run.history, "wire").flatMap(({ refusal }) => refusal?.tool ?? []),
  ];
  const outOfReach = refusedHosts(evidence);
  return logged.filter(
    ({ message, inPlugin }) =>
      (inPlugin || names.some((name) => mentions(message, name))) &&
      !usual.has(normalise(message, run)) &&
      !ROUTINE_WARNING.test(message) &&
      !outOfReach.some((target) => message.includes(target)) &&
      !reported.some((name) => mentions(message, name)),
  );
}

export const warningsCheck: Check = {
  id: "load.warnings",
  proves: "Hermes logs no warning or error about the plugin.",
  remedy: "Hermes goes on without the part that it warns of, and its users see nothing. Fix what the warning names.",
  observe(evidence) {
    // Only real Hermes has a log of its own, and a script with no `unasked` is from before logs were recorded.
    if (evidence.subject === null || evidence.pin.host !== "hermes" || !evidence.script.unasked) return null;
    if (registrationsOf(evidence.run).length === 0) return null;
    const gaps = warningsOf(evidence).map(
      ({ logger, message, seq }): Gap => ({
        on: "log",
        id: logger,
        blame: "plugin",
        seen: `Hermes logged: ${message}`,
        events: [seq],
      }),
    );
    return judged("Hermes logged nothing about the plugin", [{ on: "log" }], gaps);
  },
};
