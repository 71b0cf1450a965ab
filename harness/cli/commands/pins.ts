import type { Command } from "commander";
import { plural, printable } from "../../base/text.ts";
import type { CertifyOptions } from "../../commands/pins/certify/certify.ts";
import { DEFAULT_OUT, DOCUMENT_FILE } from "../../read/run-store.ts";
import { EXIT, exitCodeOf } from "../exit-codes.ts";
import { interruptSignal } from "../interrupt.ts";
import { notify } from "../notify.ts";
import { collect, type PlaceOptions, wholeNumber, withPlaceOptions } from "../options.ts";
import { parseShard } from "../shard.ts";

type Options = Pick<PlaceOptions, "pinsFile">;
type CertifyFlags = Omit<CertifyOptions, "ref"> & { scenario?: string[] };

const REF = "a version on PyPI, a tag, branch or commit of Hermes, git:URL@REF, path:DIR or pypi:NAME==VERSION";

const catalogOf = async ({ pinsFile }: Options) =>
  (await import("../../model/pins-catalog.ts")).loadPinCatalog(pinsFile);

export function pinsCommand(program: Command): void {
  const pins = program
    .command("pins")
    .description("list, add, certify, install and remove the Hermes versions to test on");
  const subcommand = (name: string): Command =>
    pins.command(name).option("--pins-file <file>", "a pins.yaml that adds to the bundled one (default: ./pins.yaml)");

  subcommand("list")
    .description("show each pin, its source and where it is installed")
    .action(async (options: Options) => {
      const { listPins } = await import("../../commands/pins/list.ts");
      process.stdout.write(listPins(await catalogOf(options)));
    });

  subcommand("add")
    .description("resolve a ref, and append its entry to your pins.yaml")
    .argument("<ref>", REF)
    .option("--name <name>", "what --pin will take (default: the ref)")
    .option("--like <pin>", "the pin whose behaviour it starts from (default: the closest)")
    .action(async (ref: string, { pinsFile, ...options }: Options & { name?: string; like?: string }) => {
      const [{ addPin }, { PINS_FILE }] = await Promise.all([
        import("../../commands/pins/add.ts"),
        import("../../model/pins-catalog.ts"),
      ]);
      const file = pinsFile ?? PINS_FILE;
      const entry = await addPin({ ...options, ref, file, notify, signal: interruptSignal() });
      console.log(
        printable(`Added ${entry.name} to ${file}: ${entry.commit ?? entry.pypi ?? entry.path}, like ${entry.like}`),
      );
    });

  withPlaceOptions(pins.command("certify"))
    .description("measure a Hermes, write its entry and documents, and say what it changes for plugins")
    .argument("<ref>", REF)
    .option("--name <name>", "what --pin will take (default: the ref)")
    .option("--from <pin>", "the pin to compare it with (default: the closest that has a baseline)")
    .option("--plugins <file>", "a list of plugins to run on both pins")
    .option("--shard <i/n>", "run one part of the plugins", parseShard)
    .option("--scenario <glob>", "run only these; may be repeated", collect)
    .option("--jobs <n>", "how many workers", wholeNumber(1, 256))
    .option("--out <dir>", "where the evidence and documents go", DEFAULT_OUT)
    .action(async (ref: string, { scenario, ...options }: CertifyFlags) => {
      const signal = interruptSignal();
      const { certifyPin } = await import("../../commands/pins/certify/certify.ts");
      const { CHANGES_FILE, renderChangesForTerminal } = await import("../../report/changes.ts");
      const progress = (await import("../progress.ts")).createProgress();
      const certified = await certifyPin({ ...options, ref, scenarios: scenario, signal, progress }).finally(() =>
        progress.stop(),
      );
      const { diff, result, observer, plugins = [] } = certified;
      process.stdout.write(renderChangesForTerminal(certified));
      notify(`The entry of ${diff.after} is in ${options.pinsFile ?? "pins.yaml"}, and its baseline beside that`);
      notify(`${CHANGES_FILE} and ${DOCUMENT_FILE} are in ${options.out}`);
      const has = (...outcomes: string[]) => plugins.some(({ outcome }) => outcomes.includes(outcome));
      const isOpen =
        has("inconclusive", "not-installed") || [result, observer].some((run) => exitCodeOf(run) !== EXIT.ok);
      process.exitCode = diff.regressed || has("broken") ? EXIT.failed : isOpen ? EXIT.inconclusive : EXIT.ok;
    });

  withPlaceOptions(pins.command("prepare"))
    .description("install pins, so that later runs need no network")
    .argument("<pin...>", "a name in pins.yaml, all, path:DIR or git:URL@REF")
    .action(async (specs: string[], options: PlaceOptions) => {
      const { preparePins } = await import("../../commands/pins/prepare.ts");
      const job = { ...options, isolation: options.isolation ?? "auto", notify, signal: interruptSignal() };
      for await (const { name, unavailable, isolation, python } of preparePins(specs, await catalogOf(options), job)) {
        if (unavailable === undefined) console.log(printable(`${name} is ready: ${isolation}, Python ${python}`));
        else {
          notify(`${name} could not be installed: ${unavailable}`);
          process.exitCode = EXIT.inconclusive;
        }
      }
    });

  subcommand("prune")
    .description("remove from the cache all that the named pins do not need")
    .option("--all", "remove the named pins too")
    .action(async (options: Options & { all?: boolean }) => {
      const { pruneCache } = await import("../../commands/pins/prune.ts");
      const { entries, images } = await pruneCache(await catalogOf(options), options.all ?? false);
      console.log(`Removed ${plural(entries, "cached folder")} and ${plural(images, "image")}`);
    });
}
