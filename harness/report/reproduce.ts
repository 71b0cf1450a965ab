import type { RunManifest } from "../evidence/evidence.ts";
import { distinct } from "../group-by.ts";

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The command that makes this whole run again. */
export function reproduceCommand({ subject, contract, contractFile, pins, filter, shard, seed }: RunManifest): string {
  const [isolation, ...others] = distinct(pins.flatMap((pin) => (pin.host === "hermes" && pin.isolation) || []));
  // A source that the contract names is relative to the contract, so it would be wrong on the command line.
  const source = subject && subject.source !== contract.plugin.source ? [subject.source] : [];
  return [
    ...["hermes-certify", "run", ...source],
    ...(contractFile ? ["--contract", contractFile] : []),
    ...pins.flatMap((pin) => ["--pin", pin.name]),
    ...filter.flatMap((glob) => ["--scenario", glob]),
    ...(shard ? ["--shard", `${shard.index}/${shard.count}`] : []),
    ...(isolation && others.length === 0 ? ["--isolation", isolation] : []),
    ...["--seed", String(seed)],
  ]
    .map(shellWord)
    .join(" ");
}
