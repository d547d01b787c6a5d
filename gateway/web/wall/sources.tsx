import type { SourceView } from '../../live/protocol.ts';
import { Empty } from '../parts/hint.tsx';
import { formatTime } from '../words/formats.ts';
import { words } from '../words/words.ts';
import { Panel } from './panel.tsx';

/** The panel has room for only a few, so the worst come first. */
const worstFirst: SourceView['state'][] = ['blocked', 'failing', 'changed', 'silent', 'starting', 'healthy'];

export function Sources({ sources }: { sources: readonly SourceView[] }) {
  const healthy = sources.filter(({ state }) => state === 'healthy').length;
  const ordered = sources.toSorted((a, b) => worstFirst.indexOf(a.state) - worstFirst.indexOf(b.state));
  return (
    <Panel name="sources" title={words.sources} note={sources.length > 0 && words.healthyOf(healthy, sources.length)}>
      {sources.length === 0 ? (
        <Empty title={words.noSources} hint={words.noSourcesHint} />
      ) : (
        <ul className="list">
          {ordered.map(({ source, state, reason, lastMessageAt }) => (
            <li key={source} className={`source ${state}`}>
              <b>{source}</b>
              <span className="reason" title={reason ?? undefined}>
                {reason ?? (lastMessageAt && words.lastActivity(formatTime(lastMessageAt)))}
              </span>
              <span className="state">{words.states[state]}</span>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
