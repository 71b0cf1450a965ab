import type { PinRecord } from "../evidence/evidence.ts";
import type { IsolationOptions } from "../sandbox/isolation.ts";
import { chooseIsolation, openSandbox } from "../sandbox/open.ts";
import type { PinCatalog } from "../spec/pins-catalog.ts";
import { parsePinRequests } from "./request.ts";
import type { Job } from "./tool.ts";

/** Installs each pin that the cache lacks. One that cannot be had does not stop the others. */
export async function* preparePins(
  specs: string[],
  catalog: PinCatalog,
  options: IsolationOptions & Job,
): AsyncGenerator<PinRecord> {
  const requests = parsePinRequests(specs, catalog);
  const isolation = await chooseIsolation(options.isolation, options.notify);
  for (const pin of requests) {
    const { record, sandbox } = await openSandbox({ ...options, isolation, pin, catalog, dependencies: [] });
    await sandbox?.[Symbol.asyncDispose]();
    yield record;
  }
}
