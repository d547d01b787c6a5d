type Counts = Record<keyof typeof effortOf, number | null>;

/** What each reaction counts for, by the effort it takes and how far it carries a message. */
const effortOf = { reposts: 3, comments: 2, likes: 1, views: 0.02 };

/** How much attention a message drew: 1 with no reactions, and 1 more for each doubling of them past ten likes. */
export function weightOf({ reposts, comments, likes, views }: Counts): number {
  const attention =
    effortOf.reposts * (reposts ?? 0) +
    effortOf.comments * (comments ?? 0) +
    effortOf.likes * (likes ?? 0) +
    effortOf.views * (views ?? 0);
  return 1 + Math.log2(1 + Math.max(0, attention) / 10);
}

/** An author's reach: 1 when it is unknown or small, 2 at 100,000 followers and 3 at ten million. */
export function influenceOf({ followers }: { followers: number | null }): number {
  return 1 + Math.log10(1 + Math.max(0, followers ?? 0) / 1000) / 2;
}
