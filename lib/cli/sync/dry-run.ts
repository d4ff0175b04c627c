import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { formatBytes, formatCount, formatCountOf } from "@/lib/engine/format";
import { groupBy } from "@/lib/engine/lists";
import { sum } from "@/lib/engine/stats/basics";
import { printJson, printLine, printTable, warn } from "../output";
import { IDENTITY } from "./disk";
import type { Job, SyncFlags } from "./job";
import type { Parcel } from "./prepare";
import { blankOutcome, tally } from "./round";
import { connect, describe } from "./server";
import type { Source } from "./source";
import { survey } from "./survey";
import { askTerms, senderOf } from "./terms";

type Listed = Omit<Parcel, "bytes"> & { sizeBytes: number; savedAs?: string };

/** Someone may want to look before they have a key, or while the server is out of reach. */
async function termsOf(job: Job, resend?: boolean) {
  const secret = IDENTITY.read()?.secret ?? randomUUID();
  try {
    return await askTerms(connect(job.url, job.key), job, secret, resend);
  } catch (error) {
    warn(`${(error as Error).message}\nSo this lists every log, without knowing the workspace's rule on text.\n`);
    const [hashKey, sender] = [job.figuresOnly ? randomUUID() : null, senderOf(job, null)];
    return { secret, hashKey, sender, exclude: job.exclude, keep: job.keep, logs: {}, deleted: [], person: null };
  }
}

function save(folder: string, position: number, { source, bytes }: Parcel): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = path.join(folder, `${position}-${path.basename(source).replace(/\.jsonl?$/, "")}.jsonl`);
  writeFileSync(file, bytes, { mode: 0o600 });
  return file;
}

function printFiles(files: Listed[]): void {
  const secrets = (rows: Listed[]) => formatCount(sum(rows.map((row) => row.secretsMasked)));
  const size = (rows: Listed[]) => formatBytes(sum(rows.map((row) => row.sizeBytes)));
  printTable(files, [
    ["Log", ({ source }) => source, "left"],
    ["Size", (file) => size([file])],
    ["Secrets masked", (file) => secrets([file])],
  ]);
  printLine("");
  const projects = groupBy(files, ({ repository, folders }) => repository ?? (folders.join(", ") || "Unknown"));
  printTable(
    [...projects],
    [
      ["Project", ([project]) => project, "left"],
      ["Logs", ([, rows]) => formatCount(rows.length)],
      ["Size", ([, rows]) => size(rows)],
      ["Secrets masked", ([, rows]) => secrets(rows)],
    ],
  );
  printLine("");
}

/** Shows what a sync would send. It only asks the server what it has, and writes nothing but `out`. */
export async function dryRun(job: Job, sources: Source[], { out, json, resend }: SyncFlags): Promise<void> {
  const terms = await termsOf(job, resend);
  const { held, files: failed } = blankOutcome();
  const files: Listed[] = [];
  for (const surveyed of survey(sources, terms).each()) {
    if (surveyed.held) held[surveyed.held]++;
    for (const { name, error } of surveyed.failures) failed.push({ name, status: "failed", error });
    for (const parcel of surveyed.parcels) {
      const { bytes, ...about } = parcel;
      files.push({ ...about, sizeBytes: bytes.length, savedAs: out && save(out, files.length + 1, parcel) });
    }
  }
  const { gitName, email, machine } = terms.sender;
  const person = job.person ?? terms.person ?? (email ? `${gitName ?? ""} <${email}>`.trim() : null);
  const figuresOnly = terms.hashKey !== null;
  if (json) return printJson({ url: job.url, person, machine, figuresOnly, files, failed, held });

  if (files.length > 0) printFiles(files);
  for (const result of failed) printLine(describe(result));
  const size = formatBytes(sum(files.map(({ sizeBytes }) => sizeBytes)));
  printLine(`Would send ${formatCountOf(files.length, "log")} (${size} before compression) to ${job.url}`);
  printLine(`  Person:   ${person ?? "whoever made the key"}\n  Machine:  ${machine}`);
  printLine(
    `  Content:  ${figuresOnly ? "figures only, no text" : "prompts, replies and tool output, with secrets masked"}`,
  );
  const rest = tally({ files: failed, held });
  if (rest) printLine(`  Not sent: ${rest}`);
  const bytes = out ? `The exact bytes are in ${out}.` : "--out FOLDER writes the exact bytes.";
  printLine(
    `\nNothing was sent. ${files.length > 0 ? `${bytes} --exclude PROJECT leaves a project out.` : ""}`.trimEnd(),
  );
}
