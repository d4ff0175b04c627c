import { z } from "zod";
import { defineService } from "../service";
import { getTrace } from "./get";
import { loadTraceVersion } from "./load-version";

/** A trace's current version in Turnweigh's own format, with the tags that it has now. */
export const exportStoredTrace = defineService({
  role: "viewer",
  input: z.object({ id: z.uuid() }),
  async run(context, { id }) {
    const { versionId, tags, generated } = await getTrace(context, { id });
    const packed = await loadTraceVersion(context, { versionId });
    return context.threads.run("exportPacked", { packed, tags, generated });
  },
});
