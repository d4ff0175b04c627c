"use server";

import { createBudget, deleteBudget, updateBudget } from "@/lib/server/services/budgets/change";
import { action } from "@/lib/server/web/action";

export const addBudget = action(createBudget);
export const changeBudget = action(updateBudget);
export const removeBudget = action(deleteBudget);
