import * as z from "zod";
import { profileHome } from "../box.ts";
import { waiverOf } from "../contract.ts";
import { profile, turnSchema } from "../dialogue.ts";
import type { Expectation } from "../expectation.ts";
import { type Item, isNamed, labelOf } from "../inventory.ts";
import { API_FORMATS, type ApiFormat } from "../vocabulary.ts";
import { type StepWriter, stepKind } from "./define.ts";

const MAX_AT_ONCE = 8;
const APPROVAL_SECONDS = 5;

type Settings = Record<string, unknown>;

/** By kind: the settings with which a user selects one. */
const PROVIDER_KINDS: Record<string, (name: string) => Settings> = {
  // The only page that can be fetched is on loopback.
  web_search_provider: (name) => ({
    web: { backend: name, search_backend: name, extract_backend: name },
    security: { allow_private_urls: true },
  }),
  image_gen_provider: (provider) => ({ image_gen: { provider } }),
  video_gen_provider: (provider) => ({ video_gen: { provider } }),
  tts_provider: (provider) => ({ tts: { provider } }),
  transcription_provider: (provider) => ({ stt: { enabled: true, provider } }),
  browser_provider: (name) => ({ browser: { cloud_provider: name } }),
  cron_scheduler: (provider) => ({ cron: { provider } }),
  secret_source: (name) => ({ secrets: { [name]: { enabled: true } } }),
  approval_transport: (transport) => ({
    security: { approval: { transport } },
    approvals: { timeout: APPROVAL_SECONDS },
  }),
  dashboard_auth_provider: () => ({}),
  slack_action_handler: () => ({}),
  context_reference: () => ({}),
  auxiliary_task: () => ({}),
  redaction_patterns: () => ({}),
};

/** Whether `own_providers` calls it, and so whether it takes examples. */
export const isProvider = ({ kind }: Item): boolean => Object.hasOwn(PROVIDER_KINDS, kind);

/** The contract's examples for a provider. With none it gets one made-up call, unless it is waived. */
function callsOf(item: Item, { contract, unasked }: StepWriter): { input?: string; expect?: Expectation }[] {
  const examples = (contract.examples ?? []).filter(({ provider }) => isNamed(item, provider));
  if (examples.length > 0 || waiverOf(contract, item)) return examples;
  unasked(labelOf(item));
  return [{}];
}

export const ownProvidersStep = stepKind(
  z.strictObject({ profile, at_once: z.int().min(1).max(MAX_AT_ONCE).default(1) }),
  ({ profile, at_once }, writer) => {
    const { inventory, planter, id } = writer;
    const owner = { profile, origin: id };
    const calls = inventory.items
      .filter(isProvider)
      .flatMap((item) => callsOf(item, writer).map((call) => ({ ...item, ...call })));
    const providers = calls.map(({ kind, name, input, expect }, place) => ({
      kind,
      name,
      expect,
      settings: PROVIDER_KINDS[kind]?.(name) ?? {},
      jobs: Array.from({ length: at_once }, (_, index) => {
        const job = `${id}-${place + 1}-${index + 1}`;
        const text = input ? planter.fill(input, owner, index) : planter.content("argument_value", owner);
        return { job, text, file: `${profileHome(profile)}/audio_cache/${job}` };
      }),
    }));
    return { profile, providers };
  },
);

/** By a provider's `api_mode`. One with any other is given the chat format. */
const FORMATS: Record<string, ApiFormat> = { anthropic_messages: "anthropic", codex_responses: "responses" };

const modelsSchema = z.strictObject({
  speaking: z.enum(API_FORMATS).default("chat").describe("Only the providers of this format, which is the scenario's."),
  turn: turnSchema.prefault({}).refine(({ entry }) => entry === "agent", "this turn has no entry of its own"),
});

export const ownModelsStep = stepKind(
  modelsSchema,
  ({ speaking, turn: spec }, writer) => {
    const providers = writer.inventory.items.filter(
      (item) =>
        item.kind === "model_provider" &&
        (FORMATS[String(item.detail.apiMode)] ?? "chat") === speaking &&
        !waiverOf(writer.contract, item),
    );
    const turns = providers.map(({ name }, index) => {
      const turn = writer.turn({ ...spec, session: `${spec.session}-${index + 1}` });
      turn.carried = true;
      return { provider: name, turn: turn.id };
    });
    return { turns };
  },
  ({ turn }) => [turn],
);
