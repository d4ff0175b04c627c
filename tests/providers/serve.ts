import { onTestFinished } from "vitest";
import { type Responder, startProvider } from "./server";

/** A provider that lasts as long as the current test. */
export async function serve(respond: Responder) {
  const provider = await startProvider(respond);
  onTestFinished(provider.close);
  return provider;
}
