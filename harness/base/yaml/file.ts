import { readFileSync, statSync } from "node:fs";
import { type Document, isAlias, isMap, isScalar, isSeq, type Node, type Scalar } from "yaml";
import type * as z from "zod";
import { InputError, messageOf } from "../errors.ts";
import { foldKey, repair } from "./repair.ts";
import { parseSyntax } from "./syntax.ts";

export const MAX_YAML_BYTES = 1024 * 1024;
const MAX_PROBLEMS = 10;

/** Reads a file that a user wrote. Every refusal names the file, line and key. */
export function loadYaml<T>(file: string, schema: z.ZodType<T>): T {
  return parseYaml(readText(file), file, schema);
}

export function parseYaml<T>(text: string, file: string, schema: z.ZodType<T>): T {
  const { document, data, at } = parseSyntax(text, file);
  const holder = { root: data };
  const sourceAt = (path: PropertyKey[]): string | undefined => (locate(document, path).value as Scalar)?.source;
  for (;;) {
    const result = schema.safeParse(holder.root, { error: describe });
    if (result.success) return result.data;
    const { issues } = result.error;
    if (issues.filter((issue) => repair(holder, issue, sourceAt)).length > 0) continue;
    const problems = issues.slice(0, MAX_PROBLEMS).map((issue) => {
      const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0] ?? ""] : issue.path;
      return `${at(locate(document, path).offset)}: ${path.join(".") || "top level"}: ${issue.message}`;
    });
    throw new InputError(problems.join("\n"));
  }
}

function readText(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("not a file");
    if (stats.size > MAX_YAML_BYTES) throw new Error(`larger than the limit of ${MAX_YAML_BYTES} bytes`);
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new InputError(`${file}: ${error instanceof TypeError ? "not UTF-8; save it as UTF-8" : messageOf(error)}`);
  }
}

/** The node at a path, or the nearest one above it. */
function locate(document: Document, path: PropertyKey[]): { offset: number; value: unknown } {
  let value: unknown = document.contents;
  let offset = 0;
  for (const part of path) {
    const pairs = isMap(value)
      ? value.items.filter(({ key }) => isScalar(key) && foldKey(String(key)) === foldKey(part))
      : [];
    const pair = pairs.find(({ key }) => String(key) === part) ?? pairs[0];
    const item = isSeq(value) ? value.items[Number(part)] : pair?.key;
    if (!item) break;
    offset = (item as Node).range?.[0] ?? offset;
    value = pair ? pair.value : item;
    if (isAlias(value)) value = value.resolve(document);
  }
  return { offset, value };
}

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_value") return `${show(issue.input)}; allowed values: ${issue.values.join(", ")}`;
  if (issue.code === "invalid_type") {
    const braces = issue.expected === "string" && /^\{"\w+":null\}$/.test(JSON.stringify(issue.input));
    const hint = braces ? "; put text that begins with { in quotes" : "";
    return `${show(issue.input)}; expected ${issue.expected.replace("array", "a list")}${hint}`;
  }
  if (issue.code === "invalid_key") return issue.issues[0]?.message;
  if (issue.code === "too_small" && issue.minimum === 1 && issue.origin !== "number") return "must not be empty";
  if (issue.code !== "unrecognized_keys") return undefined;
  const { shape, keyType } = issue.inst as unknown as { shape?: object; keyType?: { options: string[] } };
  return `unknown key; allowed keys: ${(shape ? Object.keys(shape) : (keyType?.options ?? [])).join(", ")}`;
}

function show(input: unknown): string {
  if (input === undefined) return "missing";
  const hint = typeof input === "string" && /[:-]\u00a0/.test(input) ? ", which has a no-break space" : "";
  return `found ${JSON.stringify(input).slice(0, 60)}${hint}`;
}
