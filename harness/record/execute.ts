import type { ResolvedPlugin } from "../install/plugin/resolve.ts";
import { BOX } from "../model/box.ts";
import type { Contract } from "../model/contract.ts";
import type { PinRecord } from "../model/evidence.ts";
import type { Script } from "../model/script/script.ts";
import { type Recorded, readyToStore } from "../read/evidence-folder.ts";
import { ledgerGlobs } from "../read/ledger/globs.ts";
import { collectBox } from "./collect.ts";
import { injectFault } from "./faults.ts";
import { hermesConfig, route } from "./hosts/hermes/config.ts";
import type { Running } from "./hosts/host.ts";
import { HOSTS } from "./hosts/hosts.ts";
import { createProvider } from "./provider/provider.ts";
import { takeSnapshot } from "./resources.ts";
import { baseEnvironment, buildStage, homeFiles, installable, probePlugin } from "./stage.ts";
import { StepRunner } from "./steps/runner.ts";
import { Child } from "./worker/child.ts";
import { Journal } from "./worker/journal.ts";
import { patienceFor } from "./worker/watchdog.ts";
import { DEPTHS, type Depth, type Worker } from "./worker/worker.ts";

const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;

/** A plugin as it is put to the test. */
export interface Trial {
  /** Null when Hermes alone is tested. */
  plugin: ResolvedPlugin | null;
  contract: Contract;
  beside: ResolvedPlugin[];
}

export interface Execution extends Trial {
  pin: PinRecord;
  script: Script;
  /** Runs with no plugin. */
  control: boolean;
  packagesDir: string | undefined;
  cold: boolean;
}

/** An entry point must import Hermes itself, since some load their plugins as a side effect of that. */
export function depthFor(script: Script): Depth {
  return script.startsHermes ? "libraries" : "hermes";
}

/** Brings a worker to a depth, and says whether a script that needs that depth can be forked from it. */
export async function warm(worker: Worker, pin: PinRecord, wanted: Depth): Promise<boolean> {
  const needed = DEPTHS.indexOf(wanted);
  for (const depth of DEPTHS.slice(DEPTHS.indexOf(worker.depth) + 1, needed + 1)) {
    await worker.reset(
      Object.values(BOX),
      homeFiles(BOX.hermes, hermesConfig(route("chat", worker.endpoint, "none"), [])),
    );
    const environment = baseEnvironment(worker.boxRoot, worker.endpoint);
    worker.canFork &&= await worker.ask("supervisor.warm", { host: pin.host, depth, environment });
    worker.depth = depth;
  }
  return worker.canFork && DEPTHS.indexOf(worker.depth) === needed;
}

/** Runs one script once, in a new box, and records all that happens. */
export async function execute(worker: Worker, execution: Execution): Promise<Recorded> {
  const { pin, script, contract, plugin, packagesDir, control } = execution;
  const { boxRoot, endpoint } = worker;
  const subject = plugin ? installable(plugin) : probePlugin();
  const pluginName = subject.name;
  const cold = execution.cold || !(await warm(worker, pin, depthFor(script)));
  const stage = buildStage({
    script,
    contract,
    subject: control ? undefined : subject,
    beside: execution.beside.map(installable),
    packagesDir,
    boxRoot,
    endpoint,
  });
  await worker.reset(stage.folders, stage.files);

  const journal = new Journal();
  const provider = createProvider({
    script,
    hostReplies: contract.plugin.host_replies,
    pluginReply: contract.plugin.provider_reply,
    onExchange: (exchange) => journal.add({ type: "wire", ...exchange }),
  });
  const outputs = { stdout: new Output(), stderr: new Output() };
  const startProcess = (slot: number): Running => {
    const child = new Child({
      worker,
      journal,
      slot,
      cold,
      environment: stage.environment,
      patience: patienceFor(contract.promises.callback_budget_ms),
      onOutput: (stream, data) => outputs[stream].add(data),
      onConnection: (socket) => provider.accept(socket),
    });
    return {
      child,
      host: HOSTS[pin.host].create({
        pin,
        script,
        child,
        journal,
        endpoint,
        enabled: stage.enabled,
        configs: stage.configs,
        setup: {
          ...stage.setup,
          process: child.number,
          port: worker.port,
          restrained: pin.isolation === "container" ? [] : (script.unasked ?? []),
        },
      }),
    };
  };
  const healthGlobs = ledgerGlobs(contract, [...stage.enabled.keys()], pluginName)
    .filter(({ spec }) => spec.format !== "sqlite" && spec.records.some(({ event }) => event === "health"))
    .map(({ glob }) => glob);

  try {
    await new StepRunner({
      pin,
      script,
      contract,
      control,
      journal,
      worker,
      pluginName,
      flushMs: control ? 0 : contract.flush.seconds * 1000,
      startProcess,
      snapshot: (child, expected) => takeSnapshot(child, worker, control ? [] : healthGlobs, expected),
      fault: (fault) => injectFault(fault, { worker, provider, script, contract, pluginName }),
    }).run();
  } finally {
    provider.close();
  }

  const { files, contents, truncated } = await collectBox(worker);
  for (const [name, { cut }] of Object.entries(outputs)) if (cut) truncated.push(`${name} is past the limit of 8 MiB`);
  const [stdout, stderr] = [outputs.stdout.text(), outputs.stderr.text()];
  return readyToStore({ history: journal.history, files, stdout, stderr, boxRoot, endpoint, truncated }, contents);
}

class Output {
  readonly #chunks: Buffer[] = [];
  #bytes = 0;

  get cut(): boolean {
    return this.#bytes > MAX_OUTPUT_BYTES;
  }

  add(data: Buffer): void {
    if (!this.cut) this.#chunks.push(data);
    this.#bytes += data.length;
  }

  text(): string {
    return Buffer.concat(this.#chunks).toString();
  }
}
