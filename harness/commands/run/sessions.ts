import { digestOf } from "../../base/digest.ts";
import type { PinRequest } from "../../install/hermes/request.ts";
import type { Inventory } from "../../model/inventory.ts";
import { ControlCache } from "../../record/control-cache.ts";
import { defaultWorkers } from "../../record/pool.ts";
import { Session } from "../../record/session.ts";
import { survey } from "../../record/survey.ts";
import { type Inputs, trialOf } from "./inputs.ts";
import type { RunOptions } from "./run-options.ts";

/** The synthetic pins share their workers. */
const groupOf = ({ host, name }: PinRequest): string => (host === "synthetic" ? host : `${host} ${name}`);

/** A session for each pin of a run. With `keep`, each stays warm for the next run that needs the same packages. */
export class Sessions implements AsyncDisposable {
  /** `--cold` reuses nothing. */
  readonly controls: ControlCache | undefined;
  readonly #open = new Map<string, { key: string; session: Session }>();
  readonly #inventories = new Map<string, { contract: string; inventory: Inventory }>();

  constructor(
    private readonly options: RunOptions,
    private readonly keep = false,
  ) {
    this.controls = options.cold ? undefined : new ControlCache(options.baseImage);
  }

  /** `cells` is how many are to be recorded with it. */
  async open(pin: PinRequest, inputs: Inputs, cells: number): Promise<Session> {
    const { subject, contract, beside, catalog, place } = inputs;
    const { declaredAs, jobs, cold = false } = this.options;
    const dependencies = [...contract.plugin.dependencies, ...beside.flatMap(({ requirements }) => requirements)];
    const key = digestOf(JSON.stringify([dependencies, subject?.requirements ?? [], catalog]));
    const kept = this.#open.get(groupOf(pin));
    if (kept?.key === key) return pin.host === "synthetic" ? kept.session.twin(pin) : kept.session;
    await this.#close(groupOf(pin));
    const workers = jobs ?? defaultWorkers(2 * cells, cold);
    const { controls } = this;
    const session = await Session.open({
      ...place,
      pin,
      catalog,
      subject,
      declaredAs,
      dependencies,
      workers,
      cold,
      controls,
    });
    this.#open.set(groupOf(pin), { key, session });
    return session;
  }

  /** Says that this run needs a pin's workers no more. */
  async release(pin: PinRequest): Promise<void> {
    const isBroken = this.#open.get(groupOf(pin))?.session.pin.unavailable !== undefined;
    if (!this.keep || isBroken) await this.#close(groupOf(pin));
  }

  async survey(session: Session, inputs: Inputs, signal: AbortSignal | undefined): Promise<Inventory> {
    const inventory = await survey(session, trialOf(inputs), signal);
    this.#inventories.set(session.pin.name, { contract: JSON.stringify(inputs.contract), inventory });
    return inventory;
  }

  /** What the plugin offered when it was last surveyed under this contract. Its code may have changed since. */
  lastInventory({ pin }: Session, { contract }: Inputs): Inventory | undefined {
    const last = this.#inventories.get(pin.name);
    return last?.contract === JSON.stringify(contract) ? last.inventory : undefined;
  }

  async #close(group: string): Promise<void> {
    await this.#open.get(group)?.session[Symbol.asyncDispose]();
    this.#open.delete(group);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#open.keys()].map((group) => this.#close(group)));
    this.controls?.[Symbol.dispose]();
  }
}
