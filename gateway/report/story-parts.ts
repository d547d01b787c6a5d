import type { Places } from '../../processors/story/arrivals.ts';
import type { Spread } from '../../processors/story/retelling.ts';
import type { Sentence } from '../../processors/story/summary.ts';
import type { Branch, Tree } from '../../processors/story/tree.ts';
import { messageKey } from '../../topics/message-fields.ts';
import { html, type Markup } from './html.ts';
import { byline, figure, type When } from './wording.ts';

const PLACES = 6;
const CARRIERS = 3;

export function summaryPart(summary: Sentence[], when: When): Markup[] {
  return [...Map.groupBy(summary, ({ message }) => messageKey(message)).values()].map((sentences) => {
    const { message } = sentences[0] as Sentence;
    return html`<blockquote class="summary">${sentences.map(({ text }) => html`<p>${text}</p>`)}
      <cite>${message.level !== 'post' && '回复 Reply · '}${byline(message, when)}</cite></blockquote>`;
  });
}

export function spreadPart({ first, sources, boards, tree }: Spread, when: When): Markup | null {
  if (!first) return null;
  // One place is no path, and the first sighting has named it.
  const path = (label: string, { total, items }: Places, name: 'source' | 'board') =>
    total > 1 &&
    html`<dt>${label}</dt><dd>${items
      .slice(0, PLACES)
      .map(
        (place, index) =>
          html`${index > 0 && ' → '}<b>${place.first[name]}</b> <small>${when(place.first.time)} · ${figure(place.count)} 条</small>`,
      )}${total > PLACES && ` … 共 ${figure(total)} 个`}</dd>`;
  const carriers = tree.carriers.slice(0, CARRIERS).map((branch) => carrier(branch, when));
  return html`<dl class="spread"><dt>首见 First seen</dt><dd>${byline(first, when)}</dd>
    ${path('来源 Sources', sources, 'source')}${path('版块 Boards', boards, 'board')}
    <dt>传播 Spread</dt><dd>${shapeOf(tree)}</dd>
    ${carriers.length > 0 && html`<dt>推动 Carriers</dt>${carriers}`}</dl>`;
}

function shapeOf({ size, roots, depth }: Tree): string {
  return `${figure(roots)} 个起点 · ${figure(size - roots)} 条转发与回复${depth > 0 ? ` · 最深 ${figure(depth)} 层` : ''}`;
}

function carrier({ message, opening, reach, reposts }: Branch, when: When): Markup {
  const counts = [reach && `带动 ${figure(reach)} 条`, reposts && `站内转发 ${figure(reposts)}`].filter(Boolean);
  return html`<dd><b>${counts.join(' · ')}</b> ${opening || '（无文字）'}<cite>${byline(message, when)}</cite></dd>`;
}
