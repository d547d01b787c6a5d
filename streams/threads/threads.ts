import type { Log } from '../log/log.ts';
import type { Figures } from '../metrics/thread-metrics.ts';
import type { Services } from '../services.ts';
import type { Settings } from '../settings/settings.ts';
import type { StageRole } from '../tasks/stage.ts';
import type { openFront } from './front-thread.ts';
import type { openInboxThread } from './inbox-thread.ts';
import type { openRole } from './role-thread.ts';
import type { openSearch } from './search-thread.ts';
import { startThread } from './thread.ts';

/** A stack ends its parts one by one, and one that is stuck on a server would keep the rest from ending. */
export function sideBySide(stack: AsyncDisposableStack): () => AsyncDisposableStack {
  const parts: AsyncDisposableStack[] = [];
  stack.defer(async () => {
    const ending = parts.map((part) => part.disposeAsync());
    await Promise.allSettled(ending);
    await Promise.all(ending);
  });
  return () => {
    const part = new AsyncDisposableStack();
    parts.push(part);
    return part;
  };
}

/** Resolves to a way to ask each role's thread for its metrics. */
export async function startRoles(
  roles: readonly StageRole[],
  settings: Settings,
  stack: AsyncDisposableStack,
): Promise<Map<string, () => Promise<Figures>>> {
  const part = sideBySide(stack);
  const starting = roles.map(async (role) => {
    const { api } = await startThread<typeof openRole>('role-thread', { role, settings }, part(), role);
    return [role, () => api.figures()] as const;
  });
  return new Map(await Promise.all(starting));
}

export async function startServices(log: Log, settings: Settings, stack: AsyncDisposableStack): Promise<Services> {
  const part = sideBySide(stack);
  const [front, back, desk] = await Promise.all([
    startThread<typeof openFront>('front-thread', settings, part()),
    startThread<typeof openSearch>('search-thread', settings, part()),
    startThread<typeof openInboxThread>('inbox-thread', settings, part()),
  ]);
  return {
    log,
    ...servicesAt(front, 'inlet', 'accounts', 'alerting', 'corrections', 'setup', 'curation', 'deletions'),
    ...servicesAt(back, 'search', 'stories', 'originals', 'history', 'cube', 'briefings'),
    ...servicesAt(desk, 'inbox', 'shortLinks'),
  };
}

/** Comlink types a nested object as a promise of a copy, but calls through it work as they do on any proxy. */
function servicesAt<Name extends keyof Services>(
  { api }: { api: Record<NoInfer<Name>, unknown> },
  ...names: Name[]
): Pick<Services, Name> {
  return Object.fromEntries(names.map((name) => [name, api[name]])) as Pick<Services, Name>;
}
