import { expect } from "@playwright/test";
import { Ajv2020 } from "ajv/dist/2020.js";
import { claudeLog } from "../logs";
import { test } from "./fixtures";
import { connectProvider, tryExperimentRoutes } from "./gateway";
import { tryMonthRoutes } from "./month-routes";
import { anyModel, tryPaidRoutes } from "./paid-routes";
import { apiOf, finish, REFERENCE_RUN } from "./sharing";

test("a script does everything through the API, and each answer fits the OpenAPI document", async ({
  signedIn,
  server,
}) => {
  const send = await apiOf(signedIn);
  const { paths, components } = await (await fetch(`${server.url}/api/openapi.json`)).json();
  const ajv = new Ajv2020({ validateFormats: false, allowUnionTypes: true });
  const untried = new Set(
    Object.values(paths).flatMap((path) => Object.values(path).map(({ operationId }) => operationId)),
  );

  async function api(method, path, body?, headers?) {
    const response = await send(method, path, body, headers);
    const template = `/api/v1${path.split("?")[0].replace(/[0-9a-f-]{36}/, "{id}")}`;
    const { responses, operationId } = paths[template][method.toLowerCase()];
    const { content } = response.ok ? responses[response.status] : components.responses.error;
    const schema = content?.[response.headers.get("content-type").split(";")[0]].schema;
    if (schema) expect(ajv.validate(schema, await response.clone().json()), ajv.errorsText()).toBe(true);
    if (response.ok) untried.delete(operationId);
    return response;
  }
  const json = async (...request) => (await api(...request)).json();

  const { files } = await json("POST", "/traces?name=long.jsonl", claudeLog({ calls: 60 }));
  const { id: traceId } = files[0].traces[0];
  expect(await json("POST", "/traces", Buffer.from("Not a trace."))).toMatchObject({ files: [{ status: "skipped" }] });
  // 60 × $0.00525 + (0 + … + 59) × $0.0003
  const recorded = { input: 1_830_000, cacheRead: 1_770_000, cacheWrite: 60_000, output: 6_000 };
  const trace = await json("GET", `/traces/${traceId}`);
  expect(trace).toMatchObject({ calls: 60, recorded, costUsd: expect.closeTo(0.846, 9) });
  expect(trace).not.toHaveProperty("workspaceId");
  expect(await (await api("GET", `/traces/${traceId}/export`)).json()).toMatchObject({
    turnweigh: 2,
    name: trace.name,
  });
  expect(await json("GET", "/traces?q=parser")).toEqual({ data: [trace], page: 1, pages: 1 });
  expect(await json("GET", "/traces?page=2")).toEqual({ data: [], page: 2, pages: 1 });

  for (const signal of ["traces", "logs", "metrics"]) {
    expect((await api("POST", `/otlp/v1/${signal}`, new Blob(["{}"], { type: "application/json" }))).status).toBe(200);
  }

  const comparison = await finish(api, "/comparisons", { traceIds: [traceId], specs: ["window:steps=5"] });
  expect(comparison.report.strategies).toMatchObject([{ spec: "as-recorded", ...recorded }, { peakPrompt: 6_000 }]);
  expect((await json("GET", `/comparisons/${comparison.id}?floor=80`)).verdict.floor).toBe(0.8);
  const steps = [];
  for (let cursor = ""; cursor !== null; ) {
    const { data, nextCursor } = await json("GET", `/comparisons/${comparison.id}/steps?limit=50${cursor}`);
    steps.push(...data);
    cursor = nextCursor && `&cursor=${nextCursor}`;
  }
  expect(steps.map(({ step }) => step)).toEqual(Array.from({ length: 120 }, (_, index) => (index % 60) + 1));
  expect(await json("GET", `/comparisons/${comparison.id}/export?format=json&with=rates`)).toEqual(comparison);
  expect((await json("POST", `/comparisons/${comparison.id}/cancel`)).status).toBe("done");
  const search = await finish(api, "/comparisons", { traceIds: [traceId], specs: "search" });
  expect(search.search.settingsTried).toBeGreaterThan(50);
  expect((await json("GET", "/comparisons")).data.map(({ id }) => id)).toEqual([search.id, comparison.id]);

  expect(await json("GET", "/connections")).toEqual({ data: [] });
  const run = await finish(api, "/runs", REFERENCE_RUN);
  expect(run.report.results[0].accuracy.mean).toBe(1);
  expect((await json("GET", "/runs")).data).toMatchObject([{ id: run.id, status: "done" }]);
  expect((await json("GET", `/runs/${run.id}/episodes`)).data).toHaveLength(6);
  expect((await json("GET", `/runs/${run.id}/steps`)).data).toHaveLength(6 * 12);
  expect(await (await api("GET", `/runs/${run.id}/export?format=markdown`)).text()).toContain("rule-based");
  const long = await json("POST", "/runs", { ...REFERENCE_RUN, plan: { ...REFERENCE_RUN.plan, steps: [2000] } });
  expect((await json("POST", `/runs/${long.id}/cancel`)).status).toBe("cancelled");
  await expect.poll(async () => (await api("POST", `/runs/${long.id}/resume`, {})).status).toBe(200);
  await api("POST", `/runs/${long.id}/cancel`);

  await api("POST", "/outcomes", { outcomes: [{ traceId, taskId: "parser" }] });
  expect((await json("POST", "/outcomes/file", Buffer.from("task_id,outcome\nparser,1"))).rows.matched).toBe(1);
  const { id: armsId } = await finish(api, "/arm-comparisons", { sets: [{ name: "One" }, { name: "Two" }] });
  const arms = `/arm-comparisons/${armsId}`;
  expect((await json("GET", "/arm-comparisons")).data[0]).toMatchObject({ id: armsId, status: "done" });
  expect((await json("GET", `${arms}/traces`)).data).toContainEqual(expect.objectContaining({ traceId, outcome: 1 }));
  expect(await (await api("GET", `${arms}/export?format=markdown`)).text()).toContain("in both One and Two");
  expect((await json("POST", `${arms}/cancel`)).status).toBe("done");
  expect((await json("POST", `${arms}/refresh`)).report).not.toBeNull();
  expect((await api("DELETE", arms)).status).toBe(204);

  await tryMonthRoutes(api, 0.846);

  const provider = await connectProvider(signedIn, anyModel);
  const [connection] = (await json("GET", "/connections")).data;
  await tryExperimentRoutes(api, connection.id);
  await tryPaidRoutes(api, connection.id);
  await provider.close();

  for (const [method, path, body, cause] of [
    ["GET", "/traces?page=0", undefined, "page"],
    ["GET", `/runs/${run.id}/steps?cursor=x`, undefined, "cursor"],
    ["POST", "/comparisons", Buffer.from("{"), "not valid JSON"],
    ["POST", "/comparisons", { traceIds: [traceId], specs: ["nonsense"] }, "nonsense"],
    ["POST", "/runs", { ...REFERENCE_RUN, sample: true }, "sample"],
  ]) {
    expect(await json(method, path, body)).toEqual({
      error: { code: "invalid", message: expect.stringContaining(cause) },
    });
  }

  for (const path of [`/runs/${run.id}`, `/comparisons/${comparison.id}`, `/traces/${traceId}`]) {
    expect((await api("DELETE", path)).status).toBe(204);
    expect((await api("GET", path)).status).toBe(404);
  }
  expect([...untried]).toEqual([]);

  for (const path of ["", "/nothing/here", "/traces/not-an-id"]) {
    const [keyless, keyed] = [await fetch(`${server.url}/api/v1${path}`), await send("GET", path)];
    expect([keyless.status, (await keyless.json()).error.code]).toEqual([401, "unauthorized"]);
    expect([keyed.status, (await keyed.json()).error.code]).toEqual([404, "not-found"]);
  }
});
