import { gzipSync } from "node:zlib";
import { request } from "undici";
import type { z } from "zod";
import { formatCountOf } from "@/lib/engine/format";
import type { TraceFile } from "@/lib/engine/importers/format";
import { errorBody } from "@/lib/reports/schemas/common";
import { uploadBody } from "@/lib/server/api/schemas/trace";
import { type checkInBody, machineBody, syncStateBody } from "@/lib/server/services/machines/bodies";
import type { Parcel } from "./prepare";

export type FileResult = z.output<typeof uploadBody>["files"][number];
export type Query = [name: string, value: string | null | undefined][];
export type Server = ReturnType<typeof connect>;

/** Trying again would change nothing. */
export class Refusal extends Error {}

/** The answer to a file comes once it is imported, which for the largest takes minutes. */
const IMPORT_MS = 60 * 60_000;
const ANSWER_MS = 60_000;

export function addressOf(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol)) throw new Error("--url must start with http:// or https://.");
  return parsed.origin + parsed.pathname.replace(/\/+$/, "");
}

export const keyFromEnvironment = () => process.env.TURNWEIGH_API_KEY?.trim() || undefined;

/** Each call throws on what would befall every other too, such as a wrong key. `request` follows no redirect. */
export function connect(url: string, key: string | undefined) {
  if (!key) throw new Error("Set TURNWEIGH_API_KEY to a key from Settings, API keys.");
  const address = addressOf(url);

  async function ask<Body>(path: string, schema: z.ZodType<Body>, query: Query, sent?: string | Uint8Array) {
    const search = new URLSearchParams(query.flatMap(([name, value]) => (value ? [[name, value]] : [])));
    const { statusCode, body } = await request(`${address}/api/v1/${path}?${search}`, {
      method: sent === undefined ? "GET" : "POST",
      headers: { authorization: `Bearer ${key}` },
      body: sent,
      // Reading a log holds up this process, which then misses that the server has closed an idle connection.
      reset: true,
      headersTimeout: sent instanceof Uint8Array ? IMPORT_MS : ANSWER_MS,
    }).catch((cause) => {
      throw new Error(`Could not reach ${address}: ${cause.message || cause.code}`, { cause });
    });
    const answer = await body.json().catch(() => null);
    if (statusCode >= 300 && statusCode < 400) {
      throw new Refusal(
        `${address} answered with a redirect, and the key is sent nowhere else. Give the final address.`,
      );
    }
    const { data } = schema.safeParse(answer);
    if (data !== undefined) return data;
    const message = errorBody.safeParse(answer).data?.error.message;
    const Failure = message && statusCode < 500 && statusCode !== 429 ? Refusal : Error;
    throw new Failure(message ?? `${address} answered with status ${statusCode}.`, { cause: statusCode });
  }

  async function send({ name, bytes }: TraceFile, query: Query): Promise<FileResult[]> {
    try {
      return (await ask("traces", uploadBody, [["name", name], ...query], bytes)).files;
    } catch (error) {
      if (!(error instanceof Error) || (error.cause !== 413 && error.cause !== 500)) throw error;
      return [{ name, status: "failed", error: error.message }];
    }
  }

  async function sendParcels(parcels: Parcel[], query: Query): Promise<FileResult[]> {
    const results: FileResult[] = [];
    for (const { source, name, bytes, repository } of parcels) {
      const sent = await send({ name, bytes: gzipSync(bytes) }, [...query, ["repository", repository]]);
      results.push(...sent.map((result) => ({ ...result, name: source })));
    }
    return results;
  }

  return {
    send,
    sendParcels,
    state: (machine?: string) => ask("sync", syncStateBody, [["machine", machine]]),
    checkIn: (report: z.input<typeof checkInBody>) => ask("sync", machineBody, [], JSON.stringify(report)),
  };
}

export function describe(result: FileResult): string {
  const detail = "error" in result ? result.error : formatCountOf(result.calls ?? 0, "call");
  return `${result.status.padEnd(9)}  ${result.name}: ${detail}`;
}
