import path from "node:path";
import { request } from "undici";
import type { z } from "zod";
import { formatCountOf } from "@/lib/engine/format";
import { tallyUploads } from "@/lib/engine/importers/tally";
import { listFiles, readListed } from "@/lib/library/reading/files";
import { errorBody } from "@/lib/reports/schemas/common";
import { uploadBody } from "@/lib/server/api/schemas/trace";
import { printJson, printLine } from "../output";

type FileResult = z.output<typeof uploadBody>["files"][number];

export async function upload(paths: string[], flags: { url: string; tag?: string[]; json?: boolean }): Promise<void> {
  const key = process.env.TURNWEIGH_API_KEY?.trim();
  if (!key) throw new Error("Set TURNWEIGH_API_KEY to a key from Settings, API keys.");
  const endpoint = URL.parse(`${flags.url.replace(/\/+$/, "")}/api/v1/traces`);
  if (!endpoint || !/^https?:$/.test(endpoint.protocol)) throw new Error("--url must start with http:// or https://.");
  for (const tag of flags.tag ?? []) endpoint.searchParams.append("tag", tag);

  const roots = paths.map((given) => path.resolve(given));
  const files: FileResult[] = [];
  try {
    // What failed comes last, beside the tally.
    for (const listed of listFiles(roots).sort((a, b) => Number("error" in a) - Number("error" in b))) {
      const [name, file] = [nameOf(listed.name, roots), readListed(listed)];
      const results: FileResult[] =
        "error" in file ? [{ name, status: "failed", error: file.error }] : await send(endpoint, key, name, file.bytes);
      files.push(...results);
      if (!flags.json) for (const result of results) printLine(describe(result));
    }
  } finally {
    if (flags.json) printJson({ files });
    else if (files.length > 0) printLine(`\n${tallyUploads(files)}`);
  }
  if (!files.some((file) => "traces" in file)) throw new Error(`No trace could be sent from ${paths.join(", ")}.`);
}

/** Names keep their folders, by which the server joins a sub-agent's file or a result to its trace. */
function nameOf(file: string, roots: string[]): string {
  const root = roots.find((folder) => file.startsWith(folder + path.sep)) ?? file;
  const base = path.relative(".", root).startsWith("..") ? path.dirname(root) : ".";
  return path.relative(base, file).replaceAll(path.sep, "/");
}

/** Throws on what would befall every other file too, such as a wrong key. `request` follows no redirect. */
async function send(endpoint: URL, key: string, name: string, bytes: Uint8Array): Promise<FileResult[]> {
  const url = new URL(endpoint);
  url.searchParams.set("name", name);
  const { statusCode, body } = await request(url, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: bytes,
    // The answer comes once the file is imported, which for the largest takes minutes.
    headersTimeout: 60 * 60_000,
  }).catch((cause) => {
    throw new Error(`Could not send ${name} to ${url.origin}: ${cause.message || cause.code}`, { cause });
  });
  const answer = await body.json().catch(() => null);
  if (statusCode >= 300 && statusCode < 400) {
    throw new Error(
      `${url.origin} answered with a redirect, and the key is sent nowhere else. Give the final address.`,
    );
  }
  const uploaded = uploadBody.safeParse(answer);
  if (uploaded.success) return uploaded.data.files;
  const error = errorBody.safeParse(answer).data?.error.message ?? `${url.origin} answered with status ${statusCode}.`;
  if (statusCode === 413 || statusCode === 500) return [{ name, status: "failed", error }];
  throw new Error(error);
}

function describe(result: FileResult): string {
  const detail = "error" in result ? result.error : formatCountOf(result.calls ?? 0, "call");
  return `${result.status.padEnd(9)}  ${result.name}: ${detail}`;
}
