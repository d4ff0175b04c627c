import { comparisons } from "@/lib/api/operations/comparisons";

export const POST = comparisons.estimate.handler;
