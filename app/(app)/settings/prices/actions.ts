"use server";

import { revalidatePath } from "next/cache";
import { removeModelPrice } from "@/lib/services/prices/remove-price";
import { setDiscount } from "@/lib/services/prices/set-discount";
import { setModelPrice } from "@/lib/services/prices/set-price";
import { type ActionResult, act } from "@/lib/web/action";

function shown(result: ActionResult): ActionResult {
  if (result.ok) revalidatePath("/", "layout");
  return result;
}

export async function savePrice(input: Parameters<typeof setModelPrice>[1]) {
  return shown(await act(setModelPrice, input));
}

export async function removePrice(model: string) {
  return shown(await act(removeModelPrice, { model }));
}

export async function saveDiscount(percent: number) {
  return shown(await act(setDiscount, { percent }));
}
