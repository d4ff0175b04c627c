export const ALERTS = "/spend/alerts";
export const ALERT_SETTINGS = "/settings/alerts";
export const BUDGETS = "/spend/budgets";
