"use server";

import { decide } from "@/lib/server/services/reviews/decide";
import { deleteRepeat, startReviews } from "@/lib/server/services/reviews/repeat";
import { action } from "@/lib/server/web/action";

export const beginReview = action(startReviews, ({ id }) => `/reviews/${id}`);
export const stopRepeating = action(deleteRepeat);
export const saveDecision = action(decide);
