type SpendView = Partial<Record<"month" | "day" | "team" | "project" | "person" | "agent", string | null>>;

/** The pages that alerts lead to. */
export const PATHS = {
  spend: (view: SpendView) =>
    `/spend?${new URLSearchParams(Object.entries(view).filter((pair): pair is [string, string] => Boolean(pair[1])))}`,
  trace: (id: string) => `/traces/${id}`,
  review: (id: string) => `/reviews/${id}`,
  machines: "/settings/machines",
};
