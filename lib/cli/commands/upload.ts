import path from "node:path";
import { statusOf } from "@/lib/engine/importers/error";
import { tallyUploads } from "@/lib/engine/importers/tally";
import { type ListedFile, listFiles, readListed } from "@/lib/library/reading/files";
import { printJson, printLine } from "../output";
import { nameOf } from "../sync/names";
import { prepare } from "../sync/prepare";
import { connect, describe, type FileResult, keyFromEnvironment, type Query } from "../sync/server";

interface UploadFlags {
  url: string;
  tag?: string[];
  person?: string;
  figuresOnly?: boolean;
  json?: boolean;
}

export async function upload(paths: string[], flags: UploadFlags): Promise<void> {
  const server = connect(flags.url, keyFromEnvironment());
  const query: Query = [["person", flags.person], ...(flags.tag ?? []).map((tag): Query[number] => ["tag", tag])];
  const roots = paths.map((given) => path.resolve(given));

  async function send(listed: ListedFile, hashKey: string | null): Promise<FileResult[]> {
    const [name, file] = [nameOf(listed.name, roots), readListed(listed)];
    if ("error" in file) return [{ name, status: "failed", error: file.error }];
    if (!hashKey) return server.send({ name, bytes: file.bytes }, query);
    const { parcels, failures } = prepare({ name, read: () => file }, { hashKey });
    const unread = failures.map(({ name, code, error }) => ({ name, status: statusOf(code), error }));
    return [...(await server.sendParcels(parcels, query)), ...unread];
  }

  const files: FileResult[] = [];
  try {
    const rule = await server.state();
    // What failed comes last, beside the tally.
    for (const listed of listFiles(roots).sort((a, b) => Number("error" in a) - Number("error" in b))) {
      const results = await send(listed, rule.figuresOnly || flags.figuresOnly ? rule.hashKey : null);
      files.push(...results);
      if (!flags.json) for (const result of results) printLine(describe(result));
    }
  } finally {
    if (flags.json) printJson({ files });
    else if (files.length > 0) printLine(`\n${tallyUploads(files)}`);
  }
  if (!files.some((file) => "traces" in file)) throw new Error(`No trace could be sent from ${paths.join(", ")}.`);
}
