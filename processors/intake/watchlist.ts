import { hash } from 'node:crypto';
import type { Alert } from '../../topics/alerts.ts';
import type { ControlSnapshot, Monitor, Rule } from '../../topics/control.ts';
import { messageKey } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
import { compileQueries } from '../query/matcher.ts';
import { parseQuery } from '../query/parse.ts';

/** The rules and monitors of one control snapshot, ready to match. */
export interface Watchlist {
  alertsFor(message: Message): Alert[];
  monitorsOf(message: Message): Monitor[];
}

const compiled = new WeakMap<ControlSnapshot, Watchlist>();
let lastRules: { queries: string; match: ReturnType<typeof compileQueries> } | undefined;

/** Hot pages come and go as sources, which makes a new snapshot but must not hold up alerts while rules compile. */
function matcherFor(rules: readonly Rule[]): ReturnType<typeof compileQueries> {
  const queries = JSON.stringify(rules.map(({ query }) => query));
  if (lastRules?.queries !== queries) {
    lastRules = { queries, match: compileQueries(rules.map(({ query }) => parseQuery(query))) };
  }
  return lastRules.match;
}

export function watchlistOf(control: ControlSnapshot): Watchlist {
  return compiled.getOrInsertComputed(control, ({ rules, monitors }) => {
    const matchRules = matcherFor(rules);
    const scopes = monitors.map((monitor) => ({
      monitor,
      match: monitor.query === null ? null : compileQueries([parseQuery(monitor.query)]),
    }));
    return {
      alertsFor: (message) =>
        matchRules(message).map(({ index, titleSpans, textSpans }) => {
          const { name, query } = rules[index] as Rule;
          return {
            id: hash('sha256', JSON.stringify([name, messageKey(message)])).slice(0, 24),
            rule: name,
            query,
            raisedAt: message.observedAt,
            // An old message that is edited to match is news.
            historic: message.historic && message.change === 'new',
            message,
            titleSpans,
            textSpans,
          };
        }),
      monitorsOf: (message) =>
        scopes
          .filter(({ monitor: { sources } }) => sources.length === 0 || sources.includes(message.source))
          .filter(({ monitor: { name, subject } }) => !subject || message.subjects.includes(name))
          .filter(({ match }) => match === null || match(message).length > 0)
          .map(({ monitor }) => monitor),
    };
  });
}
