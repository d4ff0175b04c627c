import { ReadableStream as NodeStream } from "node:stream/web";
import { stringify } from "csv-stringify/sync";
import type { Row } from "@/lib/reports/define";

// The byte order mark makes Excel read UTF-8. Quoted text stays in one cell where it splits on semicolons.
const OPTIONS = {
  escape_formulas: true,
  quoted_string: true,
  record_delimiter: "windows",
  cast: { boolean: String },
} as const;

/** Writes each batch when the reader is ready for it. What is unknown is an empty cell. */
export function csvStream(
  columns: string[],
  batches: AsyncIterable<Row[]> | Iterable<Row[]>,
): ReadableStream<Uint8Array> {
  async function* lines() {
    yield Buffer.from(stringify([columns], { ...OPTIONS, quoted_string: false, bom: true }));
    for await (const batch of batches) yield Buffer.from(stringify(batch, { ...OPTIONS, columns }));
  }
  return NodeStream.from(lines()) as ReadableStream<Uint8Array>;
}

export async function* allSlices(next: (cursor?: string) => Promise<{ data: Row[]; nextCursor: string | null }>) {
  let cursor: string | undefined;
  do {
    const { data, nextCursor } = await next(cursor);
    yield data;
    cursor = nextCursor ?? undefined;
  } while (cursor);
}
