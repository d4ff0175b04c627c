import { comparisons } from "@/lib/api/operations/comparisons";

export const GET = comparisons.get.handler;
export const DELETE = comparisons.delete.handler;
