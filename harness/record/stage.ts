import { readFileSync } from "node:fs";
import picomatch from "picomatch";
import { stringify } from "yaml";
import { packagePath } from "../base/package-root.ts";
import type { ResolvedPlugin } from "../install/plugin/resolve.ts";
import { BOX } from "../model/box.ts";
import type { Contract } from "../model/contract.ts";
import type { Setup } from "../model/protocol/child.ts";
import { type Script, scriptCalls } from "../model/script/script.ts";
import { hermesConfig, MODELS_CACHE, QUIET_ENVIRONMENT, route, routeEnvironment } from "./hosts/hermes/config.ts";
import type { Configs } from "./hosts/host.ts";
import { userFiles } from "./user-files.ts";
import type { BoxFile } from "./worker/worker.ts";

/** A plugin as it is put into a box. A package with an entry point has no files. */
export interface Installable {
  name: string;
  /** Its path below `plugins/`, where that is not its name. */
  folder?: string;
  /** False for one that Hermes loads because it is selected, and that must stay out of `plugins.enabled`. */
  enable?: boolean;
  files: BoxFile[];
}

export interface StageOptions {
  script: Script;
  contract: Contract;
  /** Undefined for a control. */
  subject: Installable | undefined;
  beside: Installable[];
  packagesDir: string | undefined;
  boxRoot: string;
  endpoint: string;
}

/** What a box holds when a scenario starts, and what its processes are told. */
export interface Stage {
  folders: string[];
  files: BoxFile[];
  environment: Record<string, string>;
  enabled: Map<string, string[]>;
  configs: Configs;
  setup: Omit<Setup, "process" | "port" | "restrained">;
}

function ownPlugin(folder: string, name: string): Installable {
  const code = readFileSync(packagePath("harness", "driver", "plugins", folder, "__init__.py"));
  return {
    name,
    files: [
      { path: "__init__.py", data: code },
      { path: "plugin.yaml", data: `name: ${name}\n` },
    ],
  };
}

export const installable = ({ record, files, folder, enable }: ResolvedPlugin): Installable => ({
  name: record.name,
  folder,
  enable,
  files,
});

export const probePlugin = (): Installable => ownPlugin("probe", "certify-probe");

export function baseEnvironment(boxRoot: string, endpoint: string): Record<string, string> {
  return {
    ...QUIET_ENVIRONMENT,
    HOME: `${boxRoot}/${BOX.home}`,
    HERMES_HOME: `${boxRoot}/${BOX.hermes}`,
    TMPDIR: `${boxRoot}/${BOX.tmp}`,
    TERMINAL_CWD: `${boxRoot}/${BOX.work}`,
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
  };
}

export function homeFiles(home: string, config: object): BoxFile[] {
  return [
    // Hermes reads YAML 1.1, in which a bare `off` is false.
    { path: `${home}/config.yaml`, data: stringify(config, { version: "1.1" }), mode: 0o600 },
    { ...MODELS_CACHE, path: `${home}/${MODELS_CACHE.path}` },
  ];
}

/** The control gets the contract's settings too, so that the plugin is the only difference. */
export function buildStage({ script, contract, subject, beside, packagesDir, boxRoot, endpoint }: StageOptions): Stage {
  // Hermes loads folders in the order of their names.
  const companions = script.companions.map(({ name, order }) => ({
    ...ownPlugin("companion", `${order === "before" ? "000" : "zzz"}-certify-${name}`),
    role: name,
  }));
  const expand = <T>(value: T, profileHome: string): T => {
    const places = {
      endpoint,
      profile: `${boxRoot}/${profileHome}`,
      home: `${boxRoot}/${BOX.home}`,
      work: `${boxRoot}/${BOX.work}`,
    };
    const fill = (text: string): string =>
      text.replace(/\{(endpoint|profile|home|work)\}/g, (_, name: keyof typeof places) => places[name]);
    return JSON.parse(JSON.stringify(value), (_, item) => (typeof item === "string" ? fill(item) : item));
  };

  const files: BoxFile[] = script.files.map(({ path, text }) => ({ path, data: text }));
  files.push(...userFiles(script.user));
  const enabled = new Map<string, string[]>();
  const configs: Configs = {};
  for (const { name, home, apiKey, subject: wanted } of script.profiles) {
    const plugins = [...companions, ...(wanted ? [...beside, ...(subject ? [subject] : [])] : [])];
    const folderFirst = (plugin: Installable): string => (plugin.files.length > 0 ? `0${plugin.name}` : "1");
    const names = plugins.sort((a, b) => (folderFirst(a) < folderFirst(b) ? -1 : 1)).map((plugin) => plugin.name);
    const own = expand(contract.plugin, home);
    enabled.set(name, names);
    const listed = plugins.flatMap((plugin) => (plugin.enable === false ? [] : plugin.name));
    configs[name] = hermesConfig(
      route(script.api, endpoint, apiKey),
      listed,
      // A later gateway takes each profile's working folder from here, and not from TERMINAL_CWD.
      { terminal: { cwd: `${boxRoot}/${BOX.work}` } },
      own.config,
      script.config,
      (!subject && script.controlConfig) || {},
    );
    files.push(
      ...homeFiles(home, configs[name]),
      ...plugins.flatMap((plugin) =>
        plugin.files.map((file) => ({ ...file, path: `${home}/plugins/${plugin.folder ?? plugin.name}/${file.path}` })),
      ),
      ...Object.entries(own.files).map(([path, data]) => ({ path: `${home}/${path}`, data, mode: 0o600 })),
    );
  }

  const calls = scriptCalls(script).map(({ call }) => call);
  const pluginFolders = script.profiles.map(
    ({ home }) => `${boxRoot}/${home}/plugins/${subject?.folder ?? subject?.name}`,
  );
  const setup = {
    box: boxRoot,
    homes: Object.fromEntries(script.profiles.map(({ name, home }) => [name, home])),
    roles: Object.fromEntries([
      ...companions.map(({ name, role }) => [name, role]),
      ...(subject ? [[subject.name, "subject"]] : []),
    ]),
    pluginRoots: subject ? [...pluginFolders, ...(packagesDir ? [packagesDir] : [])] : [],
    packagesDir: ((subject || beside.length > 0) && packagesDir) || null,
    standIns: contract.allow.connections
      .filter((glob) => glob !== "export" && glob !== "provider")
      .map((glob) => picomatch.makeRe(glob, { dot: true }).source),
    spills: calls.flatMap(({ spill }) => spill ?? []),
  };
  const environment = {
    ...script.user?.environment,
    ...expand(contract.plugin.env, BOX.hermes),
    ...baseEnvironment(boxRoot, endpoint),
    ...(contract.plugin.env.SEARXNG_URL && { SEARXNG_URL: expand(contract.plugin.env.SEARXNG_URL, BOX.hermes) }),
    ...routeEnvironment(script.api, endpoint, script.profiles[0]?.apiKey ?? ""),
  };
  return { folders: Object.values(BOX), files, environment, enabled, configs, setup };
}
