import { pipeline } from "node:stream/promises";
import { exportTrace } from "@/lib/engine/importers/formats/turnweigh";
import { maskTrace } from "@/lib/engine/trace/secrets";
import { readTraces } from "@/lib/library/reading/read-traces";
import { warn } from "../output";
import { fromPaths } from "../reading";

export async function exportTraces(paths: string[], { keepSecrets }: { keepSecrets?: boolean }): Promise<void> {
  async function* lines() {
    for (const trace of (await readTraces(fromPaths(paths))).traces) {
      const secrets = keepSecrets ? 0 : maskTrace(trace);
      if (secrets > 0) warn(`${trace.name}: Secrets masked: ${secrets}.`);
      yield exportTrace(trace);
    }
  }
  await pipeline(lines, process.stdout, { end: false });
}
