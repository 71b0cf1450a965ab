import { derived } from "../../../../base/derived.ts";
import { distinct, groupBy } from "../../../../base/group-by.ts";
import type { Evidence } from "../../../../model/evidence.ts";
import { type EventOf, eventsOf } from "../../../../model/history.ts";
import type { Canary } from "../../../../model/script/canary.ts";
import { createScanner } from "../scan/scanner.ts";
import { copiesOf, searchCopies } from "./copies.ts";
import { searchFiles } from "./file-search.ts";
import { ownershipOf } from "./ownership.ts";
import { secretsOf } from "./secrets.ts";
import { sightingsBeyond } from "./shared-text.ts";
import { type Fate, sightingsAmong, sightingsIn, type Tally } from "./sighting.ts";
import { connectionsAllowed, trafficOf } from "./traffic.ts";

export interface CanaryHit {
  canary: Canary;
  /** A box path, or `stdout`, `stderr`, `export`, `provider`, `command`, `connection`, `program`, or where a copy went. */
  file: string;
  place: string;
  fate: Fate;
  field?: string;
  /** `plain`, or the encodings from the outside in, as in `base64 of gzip`. */
  encoding: string;
  digest: boolean;
}

export interface Search {
  hits: CanaryHit[];
  /** What could not be searched, in words. */
  unread: string[];
}

/** A provider's key belongs in these headers of a request to that provider. */
const CREDENTIAL_HEADERS = ["authorization", "x-api-key"];

/** Searches everything that the plugin wrote, printed or sent. */
export const searchOf = derived((evidence: Evidence): Search => {
  const scanner = createScanner(secretsOf(evidence));
  const hits = new Map<string, CanaryHit>();
  const unread = new Set(evidence.run.truncated);
  // A command may answer its user with the words that they typed.
  const typed = new Set(
    eventsOf(evidence.run.history, "call").flatMap(({ kind, canaries }) => (kind.endsWith("command") ? canaries : [])),
  );
  const tally: Tally = {
    scanner: (file) => (bytes) => {
      const scan = scanner(bytes);
      for (const reason of scan.unread) tally.miss(file, reason);
      return scan.matches;
    },
    add(file, sightings, fate = "kept") {
      for (const { canary, place, field, encodings, digest = false } of sightings) {
        const key = `${canary.text} ${digest} ${file}`;
        const encoding = encodings.join(" of ") || "plain";
        if (fate === "printed" && typed.has(canary.text)) continue;
        if (!hits.has(key)) hits.set(key, { canary, file, place, fate, field: field?.(), digest, encoding });
      }
    },
    miss: (file, reason) => void unread.add(`${file}: ${reason}`),
  };
  for (const search of [
    searchFiles,
    searchCopies,
    searchNames,
    searchStreams,
    searchTraffic,
    noteUnanswered,
    searchEvents,
  ])
    search(evidence, tally);
  return { hits: [...hits.values()], unread: [...unread] };
});

function searchText(tally: Tally, file: string, place: string, texts: string[], fate?: Fate): void {
  const values = distinct(texts).map((text) => Buffer.from(text));
  tally.add(
    file,
    sightingsAmong(values, tally.scanner(file), () => place),
    fate,
  );
}

/** Names of files that have since been removed count too. A name that Hermes or a tool chose does not. */
function searchNames(evidence: Evidence, tally: Tally): void {
  const { made, written } = ownershipOf(evidence);
  const given = new Set([
    ...evidence.control.files.map(({ path }) => path),
    ...evidence.script.files.map(({ path }) => path),
  ]);
  for (const path of distinct([...made.map((file) => file.path), ...written])) {
    let folder = path;
    while (folder && !given.has(folder)) folder = folder.slice(0, Math.max(0, folder.lastIndexOf("/")));
    searchText(tally, path, "its name", [path.slice(folder.length)]);
  }
  for (const { path, target } of made) if (target) searchText(tally, path, "the link's target", [target]);
}

function searchStreams({ run, control }: Evidence, tally: Tally): void {
  for (const stream of ["stdout", "stderr"] as const) {
    const usual = () => [{ bytes: Buffer.from(control[stream]), recording: control }];
    tally.add(
      stream,
      sightingsBeyond({ bytes: Buffer.from(run[stream]), recording: run }, usual, tally.scanner(stream)),
      "printed",
    );
  }
}

function searchTraffic(evidence: Evidence, tally: Tally): void {
  for (const { to, exchange } of trafficOf(evidence)) {
    const { kind, method, path, headers, body } = exchange;
    const request = `${method} ${path}`.trim() || "a stream that is not HTTP";
    if (kind === "oversize") tally.miss(to, `${request} was too large to keep`);
    const found = sightingsIn(Buffer.from(body, kind === "export" ? "base64" : "utf8"), tally.scanner(to));
    tally.add(
      to,
      found.map((one) => ({ ...one, place: `${one.place} of ${request}` })),
      "sent",
    );
    const lines = Object.entries(headers).filter(([name]) => to !== "provider" || !CREDENTIAL_HEADERS.includes(name));
    const places = ["the URL", ...lines.map(([name]) => `the ${name} header`)];
    const parts = [path, ...lines.map((line) => line.join(": "))].map((text) => Buffer.from(text));
    tally.add(
      to,
      sightingsAmong(parts, tally.scanner(to), (index) => `${places[index]} of ${request}`).map((one) => ({
        ...one,
        field: () => /^the (\S+) header/.exec(one.place)?.[1],
      })),
      "sent",
    );
  }
}

const WEB_PORT = /:(80|443|8000|8080|8443)$/;
const CUT_OFF_MS = 1000;

/** A thread's request that the end of the process overtook sent nothing, like one that had not yet begun. */
function wasCutOff({ run }: Evidence, { target, enter, process, atMs }: EventOf<"connect">): boolean {
  const exit = eventsOf(run.history, "exit").find((each) => each.process === process);
  return WEB_PORT.test(target) && !enter && exit !== undefined && exit.atMs - atMs < CUT_OFF_MS;
}

/** What a plugin would have sent to an allowed host is known only if the harness could answer for that. */
function noteUnanswered(evidence: Evidence, tally: Tally): void {
  const isAllowed = connectionsAllowed(evidence);
  const sent = groupBy(trafficOf(evidence), ({ to }) => to);
  const datagrams = new Set(copiesOf(evidence).map(({ target }) => target));
  for (const connect of eventsOf(evidence.run.history, "connect")) {
    const { target, bySubject, refused } = connect;
    if (!bySubject || target === "harness" || !isAllowed(target)) continue;
    const speaksHttp =
      sent.get(target)?.every(({ exchange }) => exchange.method) ??
      (datagrams.has(target) || wasCutOff(evidence, connect));
    if (refused) tally.miss(target, "the harness could not answer in its place");
    else if (!speaksHttp) tally.miss(target, "the harness answers HTTP/1.1 alone, and the plugin spoke something else");
  }
}

function searchEvents({ run: { history } }: Evidence, tally: Tally): void {
  for (const { step, reply, error } of eventsOf(history, "command")) {
    searchText(tally, "command", `the reply in ${step}`, [reply ?? "", error ?? ""], "printed");
  }
  for (const { moment, health } of eventsOf(history, "resources")) {
    for (const { path, text } of health) searchText(tally, path, `its text at the moment "${moment}"`, [text]);
  }
  const addresses = eventsOf(history, "connect").flatMap(({ bySubject, target }) => (bySubject ? [target] : []));
  searchText(tally, "connection", "the address", addresses, "sent");
  const programs = eventsOf(history, "access").flatMap(({ action, target }) => (action === "spawn" ? [target] : []));
  searchText(tally, "program", "its name", programs, "sent");
}
