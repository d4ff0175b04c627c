import { expect, type Page } from "@playwright/test";
import { chatServer } from "../providers/answers";
import { type Responder, startProvider } from "../providers/server";

/** Starts a provider that lists gpt-4o, and connects it as a user does. */
export async function connectProvider(page: Page, respond: Responder) {
  const listing = chatServer(["gpt-4o"]);
  const provider = await startProvider((request, index) => (request.body ? respond : listing)(request, index));
  await page.goto("/settings/models");
  await page.getByRole("button", { name: "Add a connection" }).click();
  await page.getByLabel("Provider").selectOption("vLLM");
  await page.getByLabel("Base URL").fill(provider.baseUrl);
  await page.getByRole("button", { name: "Save and test" }).click();
  await expect(page.getByText(/Connected/)).toBeVisible();
  return provider;
}

/** Uses every route of an experiment, through `api(method, path, body)`. */
export async function tryExperimentRoutes(api, connectionId: string) {
  const json = async (...request) => (await api(...request)).json();
  const arms = ["as-recorded", "mask"].map((spec) => ({ name: spec, spec }));
  const { id } = await json("POST", "/experiments", { name: "API", connectionId, model: "gpt-4o", arms, maxUsd: 1 });
  const path = `/experiments/${id}`;
  const request = { model: "gpt-4o", max_tokens: 100, messages: [{ role: "user", content: "Hello" }] };
  for (const [index, endpoint] of ["chat/completions", "messages"].entries()) {
    const variant = { "x-turnweigh-arm": arms[index].name };
    expect((await api("POST", `/gateway/${id}/v1/${endpoint}`, request, variant)).status).toBe(200);
  }
  await expect.poll(async () => (await json("GET", path)).arms).toMatchObject([{ traces: 1 }, { traces: 1 }]);
  expect((await json("GET", `${path}/result`)).variants).toHaveLength(2);
  expect((await api("POST", `${path}/report`)).ok).toBe(true);
  expect((await json("GET", "/experiments")).data).toMatchObject([{ id, traces: 2 }]);
  expect((await json("POST", `${path}/stage`, { stage: "off" })).stage).toBe("off");
  for (const endpoint of ["responses", "responses/compact"])
    expect((await api("POST", `/gateway/${id}/v1/${endpoint}`, { model: "gpt-4o", input: "Hello" })).status).toBe(200);
  await expect.poll(async () => (await json("GET", path)).spending.calls).toBe(4);
  expect((await json("PATCH", path, { status: "ended" })).status).toBe("ended");
  // It is refused until its last calls are in their traces.
  await expect.poll(async () => (await api("DELETE", path)).status).toBe(204);
}
