import * as z from "zod";
import { profile, session, turnSchema } from "../dialogue.ts";
import { budgetsOf } from "../promises.ts";
import { MAX_PROCESSES } from "../protocol/supervisor.ts";
import { writeNested } from "../script/nested.ts";
import { NotApplicable } from "../script/not-applicable.ts";
import { sessionWriter } from "../script/sessions.ts";
import { writeWear } from "../script/wear.ts";
import { shorthand } from "../shorthand.ts";
import { type StepKind, stepKind } from "./define.ts";

const MEBIBYTE = 2 ** 20;
const MIN_TURNS = 80;
const MAX_TURNS = 12_000;
/** Each process has one by itself, before the two overlap. */
const MIN_SESSIONS = 4;
const MAX_SESSIONS = 2000;

const inSession = z.strictObject({ session, profile });
const reviewed = ({ calls, ...place }: z.infer<typeof reviewSchema>) => {
  const turn = turnSchema.parse({ ...place, replies: ["ok", "ok"] });
  return { ...turn, replies: turn.replies.map((reply, index) => (index === 0 ? reply : { ...reply, calls })) };
};
const reviewSchema = inSession.extend({
  calls: turnSchema.shape.calls.unwrap().min(1).prefault(["memory"]).describe("What the review calls."),
});

/** Steps of a long life: second processes, volume, idling, and what only some turns bring. */
export const lifeSteps = {
  process: stepKind(
    z.int().min(1).max(MAX_PROCESSES).describe("The process that later steps are for. The others keep running."),
    (number) => ({ slot: number - 1 }),
  ),
  wear: stepKind(
    shorthand("profile", z.strictObject({ profile, turns: z.int().min(MIN_TURNS).max(MAX_TURNS).default(1400) })),
    ({ profile, turns }, writer) => writeWear(profile, turns, writer),
  ),
  overlap: stepKind(
    z.strictObject({ profile, sessions: z.int().min(MIN_SESSIONS).max(MAX_SESSIONS).default(250) }),
    ({ profile, sessions }, writer) => {
      const { templates, emits, wholeSession } = sessionWriter(profile, "two-processes", writer);
      for (let turn = 1; turn <= sessions; turn++) wholeSession(turn);
      writer.emits(emits);
      return { profile, templates };
    },
  ),
  idle: stepKind(z.strictObject({ seconds: z.number().min(0.2).max(30).default(1) }), (spec) => spec),
  grow_ledger: stepKind(z.strictObject({}), (_, { contract }) => {
    if (!contract.ledgers.some(({ format }) => format === "jsonl"))
      throw new NotApplicable("the contract declares no JSONL ledger");
    return { size: Math.ceil(budgetsOf(contract.promises).rotates_at_mb * MEBIBYTE) + 1 };
  }),
  approvals: stepKind(
    z.strictObject({ session, answers: z.array(z.enum(["grant", "refuse"])).min(1) }),
    ({ session, answers }, writer) => {
      writer.config({ approvals: { mode: "manual" } });
      return { session, grants: answers.map((answer) => answer === "grant") };
    },
  ),
  nested: stepKind(inSession, writeNested, (place) => [turnSchema.parse(place)]),
  review: stepKind(
    reviewSchema,
    (spec, writer) => {
      writer.config({ memory: { memory_enabled: true, nudge_interval: 1 } });
      return { turn: writer.turn(reviewed(spec)).id };
    },
    (spec) => [reviewed(spec)],
  ),
} satisfies Record<string, StepKind>;
