import type { Cluster } from './clusters.ts';
import { addTo } from './counter.ts';
import { compare } from './order.ts';
import type { Story } from './story.ts';
import type { Thread } from './window.ts';

/**
 * Finds the hotspots that each cluster carries on. A hotspot follows the most of its messages, so the larger part of a
 * split keeps the id. Of several that meet, the first listed has brought most, and takes the others in.
 */
export function ancestorsOf(clusters: Cluster[], storyOf: (thread: Thread) => Story | undefined): Story[][] {
  const heirs = new Map<Story, { cluster: number; messages: number }>();
  clusters.forEach(({ threads }, cluster) => {
    const brought = new Map<Story, number>();
    for (const thread of threads) {
      const story = storyOf(thread);
      if (story) addTo(brought, story, thread.units.length);
    }
    for (const [story, messages] of brought) {
      if (messages > (heirs.get(story)?.messages ?? 0)) heirs.set(story, { cluster, messages });
    }
  });

  const ancestors = clusters.map((): Story[] => []);
  const byShare = [...heirs].sort(
    ([a, ofA], [b, ofB]) => ofB.messages - ofA.messages || compare(a.state.id, b.state.id),
  );
  for (const [story, { cluster, messages }] of byShare) {
    // A few strays that join another hotspot don't take the past of their own along.
    const merging = ancestors[cluster]!.length > 0;
    const held = story.threads.values().reduce((sum, { units }) => sum + units.length, 0);
    if (!merging || 2 * messages >= held) ancestors[cluster]!.push(story);
  }
  return ancestors;
}
