"use server";

import { revalidatePath } from "next/cache";
import { deleteTraces } from "@/lib/services/traces/delete";
import { act } from "@/lib/web/action";

export async function removeTraces(ids: string[]) {
  const result = await act(deleteTraces, { ids });
  revalidatePath("/traces");
  return result;
}
