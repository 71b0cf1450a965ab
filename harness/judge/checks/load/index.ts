import { distinct } from "../../../base/group-by.ts";
import type { Evidence } from "../../../model/evidence.ts";
import type { Gap, Remedy } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { type Check, judged, skipped } from "../check.ts";
import { ownCallsOf } from "../inventory/calls.ts";
import { generationsOf, placesOf, registrationsOf, SUBJECT, storageFaultAt, turnsOf } from "../views.ts";
import { acceptedCheck, declaredCheck } from "./offers.ts";
import { signaturesCheck } from "./signatures.ts";
import { warningsCheck } from "./warnings.ts";

export const loadsOf = ({ run }: Evidence) => eventsOf(run.history, "load").filter(({ plugin }) => plugin === SUBJECT);

/** Whether it failed to load, and only after the scenario had broken its storage. */
export function refusedBrokenStorage(evidence: Evidence): boolean {
  const failed = loadsOf(evidence).find(({ error }) => error !== null);
  return failed !== undefined && failed.seq > storageFaultAt(evidence);
}

const REGISTER_AGAIN = "Register at every load. A reload clears the callbacks, and each profile may have its own.";

const LOAD_ANYWAY = "Load even when the storage cannot be opened: catch the error, and open it at the first write.";
const PASSED_OVER =
  "Check plugin.yaml: Hermes passes over a manifest that it cannot read, or whose `kind` it does not load.";

/** What Python says of grammar, or of a part of its library, that came after it. */
const TOO_NEW =
  /f-string|only supported in Python|^invalid syntax \(|cannot import name '\w+' from '(typing|itertools|warnings|datetime|enum)'/;

/** By what the error says. Any other error may come of something that the plugin lacks. */
const REMEDIES: [RegExp, string][] = [
  [/The entry point must name/, "In pyproject.toml, let the entry point name the module, with no `:register`."],
  [
    /not found in bundled or user plugins/,
    "This pin loads memory providers only from folders. Give it the plugin's folder.",
  ],
  [/loads that in its place/, "Give the plugin a name that none of Hermes's own providers has."],
  [/PluginContext\b/, "This pin's `ctx` does not take that call. Leave it out, or first ask whether the pin has it."],
  [/\(\S+\.py, line \d+\)/, "Fix the syntax error."],
];

function remedyFor(error: string, { pin }: Evidence): Remedy {
  const remedy = `This pin runs on Python ${pin.python}, which cannot run that line. If the line is right, the plugin needs a newer Python: write it for this one, or give the pin a later \`python\` in pins.yaml.`;
  if (TOO_NEW.test(error)) return { remedy };
  const known = REMEDIES.find(([pattern]) => pattern.test(error));
  return known ? { remedy: known[1] } : {};
}

/** Whether the scenario must have made a plugin's own loader load it. */
function isAskedFor(loader: string, evidence: Evidence): boolean {
  const { script, subject } = evidence;
  if (!script.profiles[0]?.subject) return false;
  if (loader === "model-provider") return true;
  // Each session loads the memory provider that is selected.
  const selected = (script.config.memory as { provider?: unknown } | undefined)?.provider ?? subject?.name;
  return (
    loader === "exclusive" && selected === subject?.name && turnsOf(evidence).some(({ turn }) => turn.entry === "agent")
  );
}

const loads: Check = {
  id: "load.loads",
  needs: [],
  proves: "Hermes loads the plugin without an error, in every process and for every profile that enables it.",
  remedy:
    "Fix the error. List what the plugin needs under `plugin` in its contract: dependencies, env, config and files.",
  observe(evidence) {
    const { script, run } = evidence;
    const attempts = loadsOf(evidence);
    const launchEnables = script.profiles[0]?.subject;
    const used = new Set([
      ...turnsOf(evidence).map(({ turn }) => turn.profile),
      ...script.emits.map(({ profile }) => profile),
    ]);
    const wanted = script.profiles.some(({ name, subject }) => subject && used.has(name));
    if (attempts.length === 0 && !launchEnables && !wanted) return null;
    const faulted = refusedBrokenStorage(evidence);
    // A guard that does not load lets every call through.
    const { promises, guard } = evidence.contract;
    if (faulted && !promises.reports_drops && guard.blocks.length === 0)
      return skipped("it does not load while its storage is broken");
    const gaps = distinct(attempts.flatMap(({ error }) => error ?? [])).map(
      (error): Gap => ({
        on: "load",
        cause: faulted ? "storage-fault" : undefined,
        id: evidence.subject?.name ?? "probe",
        blame: "plugin",
        seen: `loading failed: ${error}`,
        ...(faulted ? { remedy: LOAD_ANYWAY } : remedyFor(error, evidence)),
        events: attempts.flatMap((load) => (load.error === error ? load.seq : [])),
      }),
    );
    const entry = script.turns.find((turn) => turn.entry !== "agent")?.entry;
    const cause = launchEnables ? entry : "later-profile";
    const begun = new Set(
      eventsOf(run.history, "loading").flatMap(({ plugin, process }) => (plugin === SUBJECT ? process : [])),
    );
    const loader = eventsOf(run.history, "passed-over")[0]?.kind;
    const hasOwnLoader = loader !== undefined;
    if (attempts.length === 0 && hasOwnLoader && !isAskedFor(loader, evidence)) return null;
    // Hermes gives up on all plugins when a command's set-up raises, which inventory.answers reports.
    const gaveUp = ownCallsOf(evidence).some(
      ({ call, verdict }) => call.kind === "cli_command" && call.method === "setup" && verdict === "failed",
    );
    if (attempts.length === 0 && gaveUp) return null;
    const idle = eventsOf(run.history, "host").filter(
      (host) => !begun.has(host.process) && !(hasOwnLoader && begun.size > 0),
    );
    for (const { process } of idle) {
      // With no special circumstance, what Hermes passes over is a manifest that it cannot use.
      gaps.push({
        on: "load",
        cause,
        id: `process ${process}`,
        blame: cause ? "hermes" : "plugin",
        seen: "Hermes never tried to load the plugin",
        ...(!cause && { remedy: PASSED_OVER }),
      });
    }
    const unfinished = begun.size > 0 && attempts.length === 0;
    return unfinished ? null : judged("the plugin loaded", [{ on: "load", cause }], gaps);
  },
};

const ONLY_PATCHES =
  "No check can tell if a patch works. If patching is all that it is meant to do, write this limitation by hand: " +
  "{ id: only-patches, reason: WHY, checks: [load.registers], bound: { on: [register], max: 1 } }";

const registers: Check = {
  id: "load.registers",
  needs: ["working-storage"],
  proves: "The plugin registers something, each time that it is loaded.",
  remedy:
    "A plugin that lacks a dependency, key or setting often returns early. Give it those under `plugin` in its contract.",
  observe(evidence) {
    const generations = generationsOf(evidence.run);
    const loaded = loadsOf(evidence).filter(({ error }) => error === null);
    if (loaded.length === 0 || loaded.length < generations.length) return null;
    const empty = generations.findIndex(({ registered }) => registered.every(({ kind }) => kind === "on_unload"));
    const patches = eventsOf(evidence.run.history, "process-change").some(({ what }) => what.startsWith("patch:"));
    const gap: Gap = {
      on: "register",
      events: placesOf(generations[empty]),
      id: evidence.subject?.name ?? "probe",
      blame: "plugin",
      seen: `it loaded ${empty > 0 ? "again " : ""}and registered nothing`,
      ...(patches && { remedy: ONLY_PATCHES }),
      ...(empty > 0 && { remedy: REGISTER_AGAIN }),
    };
    return judged("the plugin registered what it offers", [{ on: "register" }], empty >= 0 ? [gap] : []);
  },
};

const hooks: Check = {
  id: "load.hooks",
  needs: ["working-storage"],
  proves: "Every hook and middleware that the plugin registers exists on this pin, and is registered at every load.",
  remedy: "Hermes accepts any name and never calls it. Fix the name, or register it only where `VALID_HOOKS` has it.",
  observe({ run }) {
    const [host] = eventsOf(run.history, "host");
    const named = registrationsOf(run).filter(({ kind }) => kind === "hook" || kind === "middleware");
    if (!host || named.length === 0) return null;
    const unknown = named.filter(({ kind, name }) => !(kind === "hook" ? host.hooks : host.middleware).includes(name));
    const gaps = distinct(unknown.map(({ name }) => name)).map(
      (on): Gap => ({
        on,
        id: on,
        blame: "plugin",
        seen: `this pin has no ${on}`,
        events: placesOf(unknown.find(({ name }) => name === on)),
      }),
    );
    // A load that registered nothing at all is for load.registers.
    const generations = generationsOf(run).filter(({ registered }) =>
      registered.some(({ kind }) => kind !== "on_unload"),
    );
    const forgotten = distinct(
      (generations[0]?.registered ?? []).flatMap((each) => (named.includes(each) ? each.name : [])),
    )
      .filter((on) => generations.some(({ registered }) => !registered.some(({ name }) => name === on)))
      .map(
        (on): Gap => ({
          on,
          id: on,
          blame: "plugin",
          seen: `it did not register ${on} when it was loaded again`,
          remedy: REGISTER_AGAIN,
        }),
      );
    return judged(
      "every registered hook exists",
      named.map(({ name }) => ({ on: name })),
      [...gaps, ...forgotten],
    );
  },
};

/** The parts of Hermes that the plugin could not import, and did not then find elsewhere. */
export function failedImports({ run }: Evidence) {
  const recovered = new Set(eventsOf(run.history, "import-recovered").map(({ module }) => module));
  const failed = eventsOf(run.history, "import-failed").filter(
    ({ module, ofHermes }) => ofHermes && !recovered.has(module),
  );
  return [...new Map(failed.map((event) => [event.module, event])).values()];
}

const imports: Check = {
  id: "load.imports",
  needs: ["working-storage"],
  proves: "Every part of Hermes that the plugin imports exists on this pin, even where the plugin catches the error.",
  remedy: "Import it from where this pin has it. If the plugin is meant to do without, declare that as a limitation.",
  observe(evidence) {
    if (loadsOf(evidence).length === 0) return null;
    const gaps = failedImports(evidence).map(
      ({ module, error, seq }): Gap => ({
        on: "import",
        id: module,
        events: [seq],
        blame: "plugin",
        seen: `the import failed: ${error}`,
      }),
    );
    return judged("no import of Hermes failed", [{ on: "import" }], gaps);
  },
};

export const loadChecks: Check[] = [
  loads,
  registers,
  hooks,
  acceptedCheck,
  declaredCheck,
  signaturesCheck,
  imports,
  warningsCheck,
];
