/**
 * Counts the changes to how logs are read and masked. Raise it with each one that stored traces should get too: the
 * next start then reads and masks again whatever carries a lower number.
 */
export const REVISION = 3;
