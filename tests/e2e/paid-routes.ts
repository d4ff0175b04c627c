import { expect } from "@playwright/test";
import { parcelLog } from "../parcel-log";
import { reasoner } from "../providers/reasoner";
import { toolTurn } from "../providers/tool-loop";
import { carefulWriter, taskOf } from "../providers/writer";
import { finish, uploadThrough } from "./sharing";

/** Plays the models of a gateway experiment, a next-action check and a paired experiment. */
export function anyModel(request) {
  if (request.body.input) return { body: { id: "resp_1", output: [], usage: { input_tokens: 8, output_tokens: 0 } } };
  if (request.body.messages[0].role !== "system") return toolTurn(request);
  return taskOf(request.body) === "action" ? carefulWriter(request) : reasoner(request);
}

/** Uses the routes of writers, next-action checks and paired experiments, through `api(method, path, body)`. */
export async function tryPaidRoutes(api, connectionId: string) {
  const json = async (...request) => (await api(...request)).json();
  const model = { connectionId, model: "gpt-4o" };
  const traceIds = [await uploadThrough(api, "parcels.json", parcelLog())];
  const quote = await json("POST", "/comparisons/estimate", {
    traceIds,
    specs: ["state"],
    writer: { ...model, schema: "terminal" },
  });
  expect(quote.calls.low).toBe(5);

  const checks = `/comparisons/${(await finish(api, "/comparisons", { traceIds, specs: ["window:steps=2"] })).id}/checks`;
  const check = { ...model, strategy: 1, maxUsd: 1 };
  expect((await json("POST", `${checks}/estimate`, check)).sampledSteps).toBe(3);
  const { id } = await json("POST", checks, check);
  await expect.poll(async () => (await json("GET", checks)).data).toMatchObject([{ id, status: "done" }]);
  expect((await api("POST", `/checks/${id}/cancel`)).status).toBe(204);

  const plan = { source: "short-tasks", histories: 2, pastSteps: 1, maxUsd: 1 };
  const run = `/runs/${(await json("POST", "/runs/paired", { agents: [model], plan })).id}`;
  await expect.poll(async () => (await json("GET", run)).status).toBe("done");
  expect((await json("GET", `${run}/pairs`)).data).toHaveLength(2 * 4);
}
