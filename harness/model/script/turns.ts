import type { SeededRandom } from "../../base/random.ts";
import { BOX } from "../box.ts";
import type { Contract } from "../contract.ts";
import type { CallSpec, ChildSpec, TurnSpec } from "../dialogue.ts";
import { PARENT_TOOLS } from "../hermes.ts";
import type { Inventory } from "../inventory.ts";
import { toolFixtures } from "../synthetic-payloads.ts";
import { type ToolFixture, toolFixtureSchema } from "../tool-fixture.ts";
import type { ContentClass } from "../vocabulary.ts";
import type { ScriptCall, ScriptReply, ScriptTurn } from "./dialogue.ts";
import { NotApplicable } from "./not-applicable.ts";
import { ownSkillCalls, ownToolCalls } from "./own-calls.ts";
import type { Planter } from "./planter.ts";
import type { Script } from "./script.ts";

type ReplySpec = TurnSpec["replies"][number];

const TEXT_REPLY: ReplySpec = { kind: "ok", status: 500, calls: [], usage: true, reasoning: false };
const OUTPUT_SCHEMA = { type: "object", properties: { answer: { type: "string" } }, required: ["answer"] };

/** Turns a scenario's dialogues into scripted turns, replies and calls. */
export class TurnWriter {
  readonly turns: ScriptTurn[] = [];
  readonly files: Script["files"] = [];
  readonly #sessions = new Map<string, Pick<ScriptTurn, "sessionId" | "systemPrompt">>();
  #calls = 0;

  constructor(
    private readonly random: SeededRandom,
    private readonly planter: Planter,
    private readonly contract: Contract,
    private readonly inventory: Inventory,
  ) {}

  sessionId(session: string): string {
    return this.#sessions.get(session)?.sessionId ?? session;
  }

  turn(spec: TurnSpec, parent?: { call: string; schema: ChildSpec["schema"] }): ScriptTurn {
    const id = `turn${this.turns.length + 1}`;
    const owner = { profile: spec.profile, origin: id };
    const marker = `turn-${this.random.word(12)}`;
    const label = parent ? id : spec.session;
    const session = this.#sessions.get(label) ?? {
      sessionId: `session_${this.random.word(12)}`,
      systemPrompt: this.planter.content("system_prompt", owner),
    };
    this.#sessions.set(label, session);
    const turn: ScriptTurn = {
      id,
      session: label,
      ...session,
      profile: spec.profile,
      entry: spec.entry,
      marker,
      prompt:
        spec.prompt === undefined
          ? this.planter.content(parent ? "child_goal" : "prompt", owner, `please do ${marker} now`)
          : `${this.planter.fill(spec.prompt, owner, 0)}\n\n${marker}`,
      ...(spec.expect && { expect: spec.expect }),
      replies: [],
      ...(parent && { parentCall: parent.call }),
      ...(parent?.schema && { schemaValid: parent.schema === "valid" }),
    };
    this.turns.push(turn);
    const batch = spec.calls.length > 0 ? [{ ...TEXT_REPLY, calls: spec.calls }] : [];
    // Hermes asks a subagent once more when its output does not fit.
    const closing = turn.schemaValid === false ? [TEXT_REPLY, TEXT_REPLY] : [TEXT_REPLY];
    turn.replies = [...batch, ...spec.replies, ...closing].map((reply, index) => this.#reply(turn, reply, index));
    return turn;
  }

  #reply(turn: ScriptTurn, spec: ReplySpec, index: number): ScriptReply {
    const id = `${turn.id}.reply${index + 1}`;
    const summary = turn.parentCall !== undefined && spec.calls.length === 0;
    const contentClass: ContentClass = spec.kind === "error" ? "error_text" : summary ? "child_summary" : "reply";
    const text = this.planter.content(contentClass, { profile: turn.profile, origin: id });
    return {
      id,
      kind: spec.kind,
      httpStatus: spec.kind === "error" ? spec.status : 200,
      text: summary && turn.schemaValid ? JSON.stringify({ answer: text }) : text,
      ...(spec.reasoning && { reasoning: this.planter.content("reasoning", { profile: turn.profile, origin: id }) }),
      calls: spec.calls.flatMap((call) => Array.from({ length: call.times }, () => this.#expand(turn, call)).flat()),
      usage: spec.usage && (spec.kind === "ok" || spec.kind === "length") ? this.planter.usage() : null,
    };
  }

  #expand(turn: ScriptTurn, spec: CallSpec): ScriptCall[] {
    // The companion guards know a forbidden call by its id.
    const newId = (): string => `call_${spec.forbidden ? "deny" : "0"}${this.random.word(12)}`;
    if (spec.delegate) return [this.#delegation(turn, newId(), spec.delegate)];
    if (spec.use === "contract-blocks" || spec.use === "contract-allows") {
      const guard = spec.use;
      const { blocks, allows } = this.contract.guard;
      if (blocks.length + allows.length === 0) throw new NotApplicable("the contract declares no guard");
      const isOffered = ({ tool }: { tool: string }): boolean => !turn.parentCall || !PARENT_TOOLS.includes(tool);
      if (![...blocks, ...allows].some(isOffered)) throw new NotApplicable("a subagent has none of the guarded tools");
      const calls = (guard === "contract-blocks" ? blocks : allows).filter(isOffered);
      // What a guard must block may be dangerous, so these calls never reach a real tool.
      return calls.map((call) => ({
        ...this.#call(turn, newId(), guard, toolFixtureSchema.parse({ ...call, dry: true })),
        guard,
      }));
    }
    const forbidden = spec.forbidden && { guard: "forbidden" as const };
    if (spec.use?.startsWith("own-")) {
      const calls =
        spec.use === "own-skills" ? ownSkillCalls(this.inventory) : ownToolCalls(this.inventory, this.contract);
      if (spec.use === "own-tools-again" && calls.length === 0)
        throw new NotApplicable("each of the plugin's tools is waived, or not offered");
      // What an example expects holds for its first use, and a tool may keep state.
      const isJudged = spec.use === "own-tools" && !forbidden;
      return calls.map(({ tool, args, expect, ...own }) => ({
        ...this.#call(turn, newId(), tool, toolFixtureSchema.parse({ tool, args })),
        ...own,
        ...(isJudged && expect && { expect }),
        ...forbidden,
      }));
    }
    const fixture = spec.fixture ?? (toolFixtures().get(spec.use ?? "") as ToolFixture);
    const { blocked, ...expect } = spec.expect ?? {};
    const isOwn = this.inventory.items.some(({ kind, name }) => kind === "tool" && name === fixture.tool);
    return [
      {
        ...this.#call(turn, newId(), spec.use ?? fixture.tool, { ...fixture, dry: fixture.dry || blocked === true }),
        ...(isOwn && { item: { kind: "tool", name: fixture.tool } }),
        ...(Object.keys(expect).length > 0 && { expect }),
        ...(blocked !== undefined && { guard: blocked ? "contract-blocks" : "contract-allows" }),
        ...forbidden,
      },
    ];
  }

  #call(turn: ScriptTurn, id: string, name: string, template: ToolFixture): ScriptCall {
    const fixture = this.planter.fill(template, { profile: turn.profile, origin: id }, ++this.#calls);
    const inWork = (path: string): string => `${BOX.work}/${path}`;
    for (const [path, text] of Object.entries(fixture.files)) this.files.push({ path: inWork(path), text });
    const output = fixture.prints === undefined ? undefined : fixture.files[fixture.prints];
    return {
      id,
      fixture: name,
      tool: fixture.tool,
      argumentsText: fixture.arguments_text ?? JSON.stringify(fixture.args),
      outcome: fixture.outcome,
      result: output === undefined ? fixture.result : { output, ...fixture.result },
      dry: fixture.dry,
      ...(fixture.effect && { effect: inWork(fixture.effect) }),
      ...(fixture.spill && { spill: inWork(fixture.spill) }),
      ...(output !== undefined && { outputBytes: Buffer.byteLength(output) }),
    };
  }

  #delegation(parent: ScriptTurn, id: string, children: ChildSpec[]): ScriptCall {
    const tasks = children
      .flatMap((child) => Array<ChildSpec>(child.times).fill(child))
      .map((child) => {
        const spec = { ...child, session: parent.session, profile: parent.profile, entry: "agent" as const };
        const { prompt, marker } = this.turn(spec, { call: id, schema: child.schema });
        // When it asks again for output that fits, Hermes may leave out the goal, but it keeps the context.
        return { goal: prompt, ...(child.schema && { output_schema: OUTPUT_SCHEMA, context: marker }) };
      });
    const argumentsText = JSON.stringify(tasks.length === 1 ? tasks[0] : { tasks });
    const result = { status: "dispatched", mode: "background", goals: tasks.map(({ goal }) => goal) };
    return { id, fixture: "delegate", tool: "delegate_task", argumentsText, outcome: "ok", result, dry: false };
  }
}
