import { appendFileSync, readFileSync } from "node:fs";
import { z } from "zod";
import { type Cap, memoryCap } from "@/lib/engine/models/cap";
import type { Payer } from "@/lib/engine/models/paying";
import { memoryStore } from "@/lib/engine/models/store";
import { sumOf } from "@/lib/engine/stats/basics";
import { parseJson } from "./files";

const HEADING = '{"turnweigh":"replies"}';

const entry = z.union([
  z.object({ key: z.string(), reply: z.string() }),
  z.object({ usd: z.number(), tokens: z.number() }),
]);

/** What pays for a run whose replies and bills are appended to a file, so that the same command goes on from there. */
export function keepingReplies(file: string, cap: Cap): Pick<Payer, "hold" | "store"> {
  // A line starts with its break, so that one which a kill cut short spoils no other.
  const append = (line: z.output<typeof entry>) => appendFileSync(file, `\n${JSON.stringify(line)}`);
  appendFileSync(file, "", { mode: 0o600 });
  const [heading, ...lines] = readFileSync(file, "utf8").split("\n");
  if (heading === "" && lines.length === 0) appendFileSync(file, HEADING);
  else if (heading?.trim() !== HEADING) throw new Error(`${file} is not a file of replies. Name a new file.`);

  const entries = lines.flatMap((line) => entry.safeParse(parseJson(line)).data ?? []);
  const bills = entries.filter((line) => "usd" in line);
  const spent = { usd: sumOf(bills, ({ usd }) => usd), tokens: sumOf(bills, ({ tokens }) => tokens) };
  const kept = memoryStore(new Map(entries.filter((line) => "key" in line).map(({ key, reply }) => [key, reply])));
  return {
    hold: memoryCap(cap, { spent, onSpend: append }),
    store: {
      read: kept.read,
      keep(key, reply) {
        append({ key, reply });
        return kept.keep(key, reply);
      },
    },
  };
}
