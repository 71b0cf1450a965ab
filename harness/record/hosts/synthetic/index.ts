import { SeededRandom } from "../../../base/random.ts";
import { LAUNCH_PROFILE } from "../../../model/box.ts";
import { MIDDLEWARE } from "../../../model/hermes.ts";
import type { ScriptTurn } from "../../../model/script/dialogue.ts";
import type { Script } from "../../../model/script/script.ts";
import { flatSteps } from "../../../model/script/script.ts";
import { kindsSteps } from "../../../model/steps/kinds.ts";
import { routesSteps } from "../../../model/steps/routes.ts";
import { lifeRefusal } from "../../steps/life-refusal.ts";
import { burstOf } from "../emit-command.ts";
import type { Host, HostContext, HostKind, StepOf } from "../host.ts";
import { Agent } from "./agent.ts";
import { askAside } from "./auxiliary.ts";
import { Dispatcher } from "./dispatcher.ts";
import { Managers } from "./managers.ts";
import { type Rules, rulesOf } from "./rules.ts";
import { Scheduler } from "./scheduler.ts";
import { playTurn } from "./turn.ts";
import { Wire } from "./wire.ts";

/** The driver's name for the main thread, on which alone a plugin can set signal handlers. */
const MAIN_THREAD = "MainThread";

/** Hermes's dispatcher adds this to every payload. */
const SCHEMA_VERSION = { telemetry_schema_version: "hermes.observer.v1" };

function start({ pin, script, child, setup, configs }: HostContext, rules: Rules, managers: Managers): void {
  const sent = Object.values(pin.behaviour.arguments ?? {}).flat();
  const synthetic = {
    version: pin.version ?? "",
    hooks: pin.behaviour.hooks ?? [],
    middleware: MIDDLEWARE,
    abilities: pin.abilities ?? [],
    added: Object.fromEntries(Object.entries(SCHEMA_VERSION).filter(([name]) => sent.includes(name))),
    configs,
  };
  child.tell("child.startSynthetic", { setup, synthetic });
  child.tell("synthetic.rules", {
    managers: Object.fromEntries(script.profiles.map(({ name }) => [name, managers.placeOf(name, "").manager])),
    filters: rules.can("filter-arguments"),
    awaits: rules.awaits,
  });
}

function create(context: HostContext): Host {
  const { pin, script, child, journal, configs } = context;
  const rules = rulesOf(pin);
  const scheduler = new Scheduler(new SeededRandom(script.seed, `${script.scenario} order`));
  const dispatcher = new Dispatcher(context, rules, scheduler);
  const managers = new Managers(context, rules, scheduler);
  start(context, rules, managers);
  const wire = new Wire(script, journal);
  const runtime = { context, rules, scheduler, dispatcher, wire };
  const agents = new Map<string, Agent>();
  const unsubscribe = journal.subscribe((event) => {
    if (event.type === "held") scheduler.held(event.step);
    if (event.type === "exit") unsubscribe();
  });

  const turn = async (scripted: ScriptTurn): Promise<void> => {
    const { sessionId, profile, session } = scripted;
    const agent =
      agents.get(sessionId) ?? new Agent(runtime, sessionId, managers.placeOf(profile, `session-${session}`));
    agents.set(sessionId, agent);
    await managers.ready(agent.place);
    await playTurn(agent, scripted);
    await Promise.all(agent.background.splice(0));
    const { auxiliary } = configs[profile] as { auxiliary: { title_generation: { enabled: boolean } } };
    if (agent.turns === 1 && auxiliary.title_generation.enabled) await askAside(agent, "title_generation");
  };

  const emit = async (step: StepOf<"emit">): Promise<boolean> => {
    const place = managers.placeOf(step.profile, `emit-${step.id}`);
    const burst = burstOf(context, step);
    await managers.ready(place);
    // Where nothing can overlap or time out, no rule has anything to decide, and a burst needs no round trips.
    if (!dispatcher.hasHolds) return scheduler.run(() => child.ask("host.emit", { burst }, place.thread));
    const { hook, payload, shape, content, emits } = burst;
    for (const { id, own } of emits) {
      await dispatcher.dispatch(hook, { ...payload, ...JSON.parse(JSON.stringify(own)) }, place, {
        shape,
        content,
        emit: id,
      });
    }
    return true;
  };

  return {
    boot: async () => {
      await child.ask("host.boot", {});
      await managers.ready(managers.placeOf(LAUNCH_PROFILE, MAIN_THREAD));
    },
    turn,
    emit,
    reload: (profile) => managers.reload(managers.placeOf(profile, "reload")),
    unload: (profile) => managers.unload(managers.placeOf(profile, "reload"), true),
    command: async (profile, name, text) => {
      const place = managers.placeOf(profile, "command");
      await managers.ready(place);
      return scheduler.run(() => child.ask("host.command", { profile, name, text }));
    },
    interrupt: async (session) => agents.get(session)?.interrupt(),
    compress: async (session) => askAside(agents.get(session) as Agent, "compression"),
    release: (step) => {
      scheduler.released(step);
      child.tell("holds.release", { step });
    },
    sleep: (ms) => scheduler.sleep(ms),
    offTheClock: (work) => scheduler.aside(work),
  };
}

function refusal(script: Script): string | undefined {
  const { api, turns, steps, ownTools = {} } = script;
  if (Object.keys(ownTools).length > 0) return "the synthetic host does not call a plugin's own tools";
  const real = flatSteps(steps).find(({ kind }) => kind in routesSteps || kind in kindsSteps);
  if (real) return `the synthetic host cannot take the step ${real.kind}`;
  if (turns.some(({ entry }) => entry !== "agent")) return "the synthetic host has no entry points";
  return api === "chat" ? lifeRefusal(script) : "the synthetic host speaks only the chat format";
}

export const syntheticHost: HostKind = { create, refusal };
