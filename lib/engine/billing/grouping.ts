export const GROUP_KEYS = ["day", "month", "project", "agent", "model"] as const;
export type GroupKey = (typeof GROUP_KEYS)[number];
