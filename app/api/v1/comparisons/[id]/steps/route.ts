import { comparisons } from "@/lib/api/operations/comparisons";

export const GET = comparisons.steps.handler;
