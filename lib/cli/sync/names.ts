import path from "node:path";
import { fingerprint } from "@/lib/engine/trace/call-keys";
import { keyedHash } from "@/lib/engine/trace/figures/keyed";
import { maskSecrets } from "@/lib/engine/trace/secrets";
import type { Source } from "./source";

/** Names keep their folders, by which the server joins a sub-agent's file or a result to its trace. */
export function nameOf(file: string, roots: string[]): string {
  const root = roots.find((folder) => file.startsWith(folder + path.sep)) ?? file;
  const base = path.relative(".", root).startsWith("..") ? path.dirname(root) : ".";
  return path.relative(base, file).replaceAll(path.sep, "/");
}

/** By these a Harbor result finds its trajectory. */
const PLAIN_PARTS = /^(agent|result\.json)$/i;

/** An agent names its folders after projects, which may be left out. */
const withoutFolders = (format: string, name: string) =>
  `${format}/${fingerprint(path.posix.dirname(name)).slice(0, 6)}/${path.posix.basename(name)}`;

/** The name that the server is told. */
export function outerName({ name, format }: Pick<Source, "name" | "format">, hashKey: string | null): string {
  if (!hashKey) return maskSecrets(format ? withoutFolders(format, name) : name).text;
  const hash = keyedHash(hashKey);
  return name.replace(/[^/]+/g, (part) => (PLAIN_PARTS.test(part) ? part : hash(part)));
}
