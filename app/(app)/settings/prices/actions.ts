"use server";

import { fetchCatalogue, removeCatalogue } from "@/lib/server/services/prices/catalogue";
import { checkModelName } from "@/lib/server/services/prices/check-name";
import { removeModelPrice } from "@/lib/server/services/prices/remove-price";
import { setDiscount } from "@/lib/server/services/prices/set-discount";
import { setModelPrice } from "@/lib/server/services/prices/set-price";
import { action, quietAction } from "@/lib/server/web/action";

export const askModelCheck = quietAction(checkModelName);
export const savePrice = action(setModelPrice);
export const removePrice = action(removeModelPrice);
export const saveDiscount = action(setDiscount);
export const fetchNewestCatalogue = action(fetchCatalogue);
export const dropCatalogue = action(removeCatalogue);
