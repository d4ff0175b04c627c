import { comparisons } from "@/lib/api/operations/comparisons";

export const GET = comparisons.export.handler;
