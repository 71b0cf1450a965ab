import picomatch from "picomatch";
import { derived } from "../../../../base/derived.ts";
import { groupBy } from "../../../../base/group-by.ts";
import type { Evidence, Recording } from "../../../../model/evidence.ts";
import { SERVER_PROBE } from "../../../../model/hermes.ts";
import { type EventOf, eventsOf } from "../../../../model/history.ts";
import { shapeOf } from "./shape.ts";

export interface Sent {
  /** As `allow.connections` names it: `export`, `provider` or HOST:PORT. */
  to: string;
  exchange: EventOf<"wire">;
}

export const connectionsAllowed = ({ contract }: Evidence): ((target: string) => boolean) =>
  picomatch(contract.allow.connections, { dot: true, nocase: true });

/** Enough of a request to tell what it is for: it reaches into the instructions, which come first. */
const PURPOSE_LENGTH = 120;

/** What the plugin itself sent to the harness: all for an allowed host, every export, and the provider requests that the control lacks. */
export const trafficOf = derived(({ run, control }: Evidence): Sent[] => {
  const connected = eventsOf(run.history, "connect").some(({ bySubject, target }) => bySubject && target === "harness");
  const unscripted = (recording: Recording) =>
    groupBy(
      eventsOf(recording.history, "wire").filter(
        ({ kind, host, turn }) => kind !== "scripted" && !host && !(kind === "refused" && turn),
      ),
      ({ kind, method, path, body }) =>
        `${kind} ${method} ${path} ${shapeOf(body.slice(0, 8 * PURPOSE_LENGTH), recording).slice(0, PURPOSE_LENGTH)}`,
    );
  const byHermes = unscripted(control);
  const toHosts = eventsOf(run.history, "wire").flatMap((exchange) =>
    exchange.host ? { to: exchange.host, exchange } : [],
  );
  const toHarness = [...unscripted(run)].flatMap(([purpose, exchanges]) => {
    const { kind, path } = exchanges[0];
    const usual = kind === "export" ? 0 : (byHermes.get(purpose)?.length ?? 0);
    // Hermes's probes and retries come and go with timing, so they count only if the plugin made a connection.
    const byChance = kind === "probe" || kind === "unscripted";
    const isOwn = usual === 0 ? connected || !byChance : connected && !byChance;
    const toModel = kind === "probe" ? SERVER_PROBE.test(path) : kind !== "export" && kind !== "oversize";
    const own = isOwn ? exchanges.slice(usual) : [];
    return own.map((exchange): Sent => ({ to: toModel ? "provider" : "export", exchange }));
  });
  return [...toHarness, ...toHosts];
});
