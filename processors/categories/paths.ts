/** A path and all those above it, from the top: 教育, 教育/高校. */
export function lineOf(path: string): string[] {
  return path.split('/').map((_, depth, names) => names.slice(0, depth + 1).join('/'));
}

/** What `category:` finds a path by: any path in its line, or any one name in it. */
export function namesFor(path: string): string[] {
  return [...new Set([...lineOf(path), ...path.split('/')])];
}

/**
 * Goes down the tree, each time to the child whose branch has most votes, as long as it has over half of its parent's.
 * At the top it must have `least`, and of two that tie the first in code-point order wins.
 */
export function descend(votes: Iterable<[path: string, amount: number]>, least: number): string | null {
  const branches = new Map<string, number>();
  for (const [path, amount] of votes) {
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      const branch = path.slice(0, end);
      branches.set(branch, (branches.get(branch) ?? 0) + amount);
    }
  }
  let reached: string | null = null;
  for (const [path, total] of [...branches].sort(([a, more], [b, less]) => less - more || (a < b ? -1 : 1))) {
    const parent = path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : null;
    if (parent === reached && (parent === null ? total >= least : total > branches.get(parent)! / 2)) reached = path;
  }
  return reached;
}
