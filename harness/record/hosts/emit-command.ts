import type { Burst } from "../../model/protocol/host.ts";
import { VOLUME_SECONDS } from "../../model/script/emit.ts";
import type { HostContext, StepOf } from "./host.ts";

/** The part of a payload that a pin is declared to send. Arguments that no pin sends are deliberate, and stay. */
export function inShapeOf(pin: HostContext["pin"], hook: string, payload: object): Record<string, unknown> {
  const declared = pin.behaviour.arguments?.[hook];
  const sent = ([name]: [string, unknown]): boolean =>
    !declared || declared.includes(name) || name.startsWith("added_");
  return Object.fromEntries(Object.entries(payload).filter(sent));
}

/** A scripted payload as it is sent. A plugin may ask the provider that it is told of for its prices. */
export function asSent(
  pin: HostContext["pin"],
  endpoint: string,
  hook: string,
  payload: object,
): Record<string, unknown> {
  const sent = inShapeOf(pin, hook, payload);
  return sent.base_url ? { ...sent, base_url: `${endpoint}/v1` } : sent;
}

export function burstOf(
  { pin, script, endpoint }: HostContext,
  { hook, profile, shape, content, ...step }: StepOf<"emit">,
): Burst {
  const own = new Set(step.emits);
  const emits = script.emits
    .filter(({ id }) => own.has(id))
    .map(({ id, callId, requestId }) => ({ id, own: { tool_call_id: callId, api_request_id: requestId } }));
  const payload = asSent(pin, endpoint, hook, step.payload);
  return { hook, profile, shape, content, emits, payload, seconds: VOLUME_SECONDS };
}
