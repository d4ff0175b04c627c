/** What an operating system or git leaves beside people's files. */
export function isClutter(path: string): boolean {
  return /(^|\/)(__MACOSX|\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)(\/|$)/.test(path);
}
