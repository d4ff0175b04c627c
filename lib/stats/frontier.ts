/** The points that no other beats on both cost and quality, cheapest first. */
export function frontierOf<Point extends { costUsd: number; quality: number }>(points: readonly Point[]): Point[] {
  const frontier: Point[] = [];
  for (const point of points.toSorted((a, b) => a.costUsd - b.costUsd || b.quality - a.quality)) {
    if (point.quality > (frontier.at(-1)?.quality ?? -Infinity)) frontier.push(point);
  }
  return frontier;
}
