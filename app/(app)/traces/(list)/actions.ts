"use server";

import { redirect } from "next/navigation";
import { deleteSelected } from "@/lib/services/traces/delete-selected";
import { findSavings } from "@/lib/services/traces/find-savings";
import { giveTraces } from "@/lib/services/traces/give";
import { saveSelection, type TraceSelection } from "@/lib/services/traces/select";
import { tagTraces } from "@/lib/services/traces/tag";
import { act, actAndRefresh } from "@/lib/web/action";

export async function removeTraces(selection: TraceSelection) {
  return actAndRefresh(deleteSelected, { selection });
}

export async function changeTags(input: Parameters<typeof tagTraces>[1]) {
  return actAndRefresh(tagTraces, input);
}

export async function changePerson(input: Parameters<typeof giveTraces>[1]) {
  return actAndRefresh(giveTraces, input);
}

export async function compareTraces(selection: TraceSelection) {
  const result = await act(saveSelection, { selection });
  if (result.ok) redirect(`/comparisons/new?selection=${result.value.id}`);
  return result;
}

export async function searchTraces(selection: TraceSelection) {
  const result = await act(findSavings, { selection });
  if (result.ok) redirect(`/comparisons/${result.value.id}`);
  return result;
}
