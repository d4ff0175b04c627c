"use server";

import { deleteConnection } from "@/lib/server/services/connections/delete";
import { saveConnection } from "@/lib/server/services/connections/save";
import { testConnection } from "@/lib/server/services/connections/test";
import { action } from "@/lib/server/web/action";

export const runTest = action(testConnection);
export const removeConnection = action(deleteConnection);

export async function saveAndTest(input: Parameters<typeof saveConnection>[1]) {
  const result = await action(saveConnection)(input);
  if (!result.ok) return result;
  const test = await runTest(result.value);
  const failure = test.ok ? (test.value.passed ? null : test.value.message) : test.error;
  return { ...result, value: { ...result.value, failure } };
}
