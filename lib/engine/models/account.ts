/** Providers report an empty account or a bad key under 400 and 429 as well. */
export const NO_CREDIT =
  /insufficient_quota|credit balance|billing_(error|hard_limit)|spend(ing)?[ _](cap|limit)|usage limits|PerDay/i;
export const BAD_KEY = /API_KEY_INVALID/;
