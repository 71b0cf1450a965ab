import { distinct } from "../../base/group-by.ts";
import { merge } from "../../base/merge.ts";
import { SeededRandom } from "../../base/random.ts";
import { LAUNCH_PROFILE, profileHome } from "../box.ts";
import type { Contract } from "../contract.ts";
import { controlSettings, fits, labelOf, NO_INVENTORY } from "../inventory.ts";
import type { StepSpec } from "../scenario.ts";
import type { StepKind } from "../steps/define.ts";
import { TOPIC_STEPS } from "../steps/index.ts";
import type { Scenario } from "../suite.ts";
import type { ScriptReply } from "./dialogue.ts";
import type { ScriptEmit } from "./emit.ts";
import { writeEmit } from "./emits.ts";
import { NotApplicable } from "./not-applicable.ts";
import { Planter } from "./planter.ts";
import type { Script, ScriptStep } from "./script.ts";
import { TurnWriter } from "./turns.ts";
import { writeUser } from "./user.ts";

const AUXILIARY_REPLIES = 4;

/** Makes a scenario concrete. Throws NotApplicable when it needs what the contract does not declare. */
export function compileScript(scenario: Scenario, seed: number, contract: Contract, inventory = NO_INVENTORY): Script {
  if (scenario.for && !inventory.items.some((item) => fits(item, scenario.for ?? [])))
    throw new NotApplicable(`the plugin registers no ${scenario.for.join(" or ")}`);
  const random = new SeededRandom(seed, scenario.id);
  const planter = new Planter(random);
  const writer = new TurnWriter(random, planter, contract, inventory);
  const configs = [inventory.config];
  const unasked: string[] = [];
  let startsHermes = false;
  const emitLists: ScriptEmit[][] = [];
  let awaitingCall: { hold: { call?: string }; ordinal: number } | undefined;
  let count = 0;

  const compileStep = (spec: StepSpec): ScriptStep[] => {
    const id = `step${++count}`;
    const [[kind, settings]] = Object.entries(spec) as [[string, unknown]];
    const topic = (TOPIC_STEPS as Record<string, StepKind>)[kind];
    if (topic) {
      const fields = topic.compile(settings, {
        id,
        random,
        planter,
        contract,
        inventory,
        config: (added) => void configs.push(added),
        startsHermes: () => {
          startsHermes = true;
        },
        unasked: (...items) => void unasked.push(...items),
        turn: (turn) => writer.turn(turn),
        emits: (emits) => void emitLists.push(emits),
      });
      return [{ id, kind, ...fields } as ScriptStep];
    }
    if (spec.turn) {
      const turn = writer.turn(spec.turn);
      if (awaitingCall)
        awaitingCall.hold.call = turn.replies.flatMap(({ calls }) => calls)[awaitingCall.ordinal - 1]?.id;
      awaitingCall = undefined;
      return [{ id, kind: "turn", turn: turn.id }];
    }
    if (spec.parallel)
      return [{ id, kind: "parallel", branches: spec.parallel.map((steps) => steps.flatMap(compileStep)) }];
    if (spec.hold) {
      const { call, ...rest } = spec.hold;
      const hold: ScriptStep = { id, kind: "hold", ...rest };
      if (call) awaitingCall = { hold, ordinal: call };
      return [hold];
    }
    if (spec.emit) {
      const { step, emits } = writeEmit(id, spec.emit, random, planter);
      emitLists.push(emits);
      return [step];
    }
    if (spec.command) {
      const { run, expect, profile } = spec.command;
      const commands = run ? [{ run, expect }] : contract.commands;
      if (commands.length === 0) throw new NotApplicable("the contract declares no commands");
      return commands.map((command, index) => ({ id: `${id}.${index + 1}`, kind: "command", profile, ...command }));
    }
    if (spec.release) return [{ id, kind: "release", afterMs: spec.release.after_seconds * 1000 }];
    if (spec.reload) return [{ id, kind: "reload", ...spec.reload }];
    if (spec.unload) return [{ id, kind: "unload", ...spec.unload }];
    if (spec.interrupt) return [{ id, kind: "interrupt", session: writer.sessionId(spec.interrupt.session) }];
    if (spec.compress)
      return [{ id, kind: "compress", ...spec.compress, session: writer.sessionId(spec.compress.session) }];
    if (spec.fault) return [{ id, kind: "fault", fault: spec.fault }];
    return [{ id, kind: spec.held ? "held" : spec.kill ? "kill" : "exit" }];
  };

  const steps = scenario.steps.flatMap(compileStep);
  const declared = new Map([
    [LAUNCH_PROFILE, true],
    ...scenario.profiles.map(({ name, subject }) => [name, subject] as const),
  ]);
  const profiles = [...declared].map(([name, subject]) => ({
    name,
    subject,
    home: profileHome(name),
    apiKey: planter.content("api_key", { profile: name, origin: name }),
  }));
  const auxiliary = Array.from({ length: AUXILIARY_REPLIES }, (_, index): ScriptReply => {
    const id = `auxiliary${index + 1}`;
    return {
      id,
      kind: "ok",
      httpStatus: 200,
      text: `A short note, number ${index + 1}`,
      calls: [],
      usage: planter.usage(),
    };
  });
  const user = writeUser(planter, profiles, scenario.earlier_sessions);
  const { id, title, api, companions, config } = scenario;
  const own = writer.turns.flatMap(({ replies }) => replies.flatMap(({ calls }) => calls)).filter(({ item }) => item);
  const ownTools = inventory.items.filter(({ kind, name }) => kind === "tool" && own.some(({ tool }) => tool === name));
  return {
    scenario: id,
    title,
    seed,
    api,
    profiles,
    companions,
    config: [...configs, config].reduce(merge),
    controlConfig: controlSettings(inventory),
    steps,
    turns: writer.turns,
    emits: emitLists.flat(),
    auxiliary,
    canaries: planter.canaries,
    contents: [...new Map(planter.contents.map((content) => [content.text, content])).values()],
    files: writer.files,
    user,
    ...(scenario.other_content && { otherContent: true }),
    startsHermes: startsHermes || writer.turns.some(({ entry }) => entry !== "agent"),
    ownTools: Object.fromEntries(ownTools.map(({ name, detail }) => [name, String(detail.toolset)])),
    unasked: distinct([...unasked, ...own.flatMap((call) => (call.unasked && call.item ? labelOf(call.item) : []))]),
    expectFiles: scenario.expect_files,
  };
}
