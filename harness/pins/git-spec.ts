import { InputError } from "../errors.ts";

export interface GitSpec {
  url: string;
  ref: string;
}

export function isCommit(ref: string): boolean {
  return /^[0-9a-f]{40}$/i.test(ref);
}

/** Splits `URL@REF` at the last `@`, unless that one only ends the user name of the URL. */
export function parseGitSpec(text: string): GitSpec {
  const at = text.lastIndexOf("@");
  const url = text.slice(0, Math.max(at, 0));
  const ref = text.slice(at + 1);
  const endsUserName = /^[a-z+]+:\/\/[^/]*$/i.test(url);
  if (!url || endsUserName || url.startsWith("-") || !isRefName(ref)) {
    throw new InputError(
      `git:${withoutCredentials(text)}: write git:URL@REF, where REF is a tag, a branch or a full commit`,
    );
  }
  return { url, ref };
}

export function isRefName(ref: string): boolean {
  return /^[^-+\s:~^?*[\\][^\s:~^?*[\\]*$/.test(ref);
}

/** For records and messages, which get published. */
export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s@]+@/gi, "$1");
}
