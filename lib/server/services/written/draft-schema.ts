import { z } from "zod";
import { paying, uncapped } from "@/lib/engine/models/paying";
import { remembered } from "@/lib/engine/models/store";
import { textOf } from "@/lib/engine/models/text";
import { ModelError } from "@/lib/engine/models/types";
import { draftedFields } from "@/lib/engine/strategies/writing/draft-schema";
import { replyKey } from "@/lib/engine/strategies/writing/write";
import { modelChoice } from "@/lib/reports/inputs";
import { ServiceError } from "../error";
import { defineService } from "../service";
import { requireText } from "../text/needed";
import { getTrace } from "../traces/get";
import { loadTraceVersion } from "../traces/load-version";
import { senderFor } from "./ask";
import { chooseModel } from "./chosen-model";
import { textStore } from "./store";

/** One call of a bounded size. Only a draft that can be used is kept, so that a failure can be tried again. */
export const draftStateSchema = defineService({
  role: "member",
  input: z.object({ traceId: z.uuid("Choose a trace first."), writer: modelChoice }),
  async run(context, { traceId, writer }) {
    const model = await chooseModel(context, writer);
    const version = await getTrace(context, { id: traceId });
    requireText([version], "Drafting a schema");
    const request = await context.threads.run("draftRequestOf", { packed: await loadTraceVersion(context, version) });
    if (!request) throw new ServiceError("invalid", "This trace holds no prompt to draft a schema from.");
    return remembered(textStore(context, traceId), ["schema", replyKey(model, request)], async () => {
      const reply = await paying(senderFor(context, model), uncapped())
        .call(request)
        .catch((error) => {
          throw error instanceof ModelError ? new ServiceError("invalid", error.message) : error;
        });
      const fields = draftedFields(textOf(reply));
      if (fields.length > 0) return fields;
      throw new ServiceError("invalid", `The reply of ${model.model} held no field. Try again, or edit a schema.`);
    });
  },
});
