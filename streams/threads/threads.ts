import type { Log } from '../log/log.ts';
import type { Figures } from '../metrics/thread-metrics.ts';
import type { Services } from '../services.ts';
import type { Settings } from '../settings/settings.ts';
import type { StageRole } from '../tasks/stage.ts';
import type { openFront } from './front-thread.ts';
import type { openInboxThread } from './inbox-thread.ts';
import type { openRole } from './role-thread.ts';
import type { openSearch } from './search-thread.ts';
import { type Opener, startThread, type Thread } from './thread.ts';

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
    const options = { role, settings, besideIntake: roles.includes('intake') };
    const { api } = await startThread<typeof openRole>('role-thread', options, part(), role);
    return [role, () => api.figures()] as const;
  });
  return new Map(await Promise.all(starting));
}

export async function startServices(log: Log, settings: Settings, stack: AsyncDisposableStack): Promise<Services> {
  const part = sideBySide(stack);
  const front = onDemand<typeof openFront>('front-thread', settings, part());
  const back = onDemand<typeof openSearch>('search-thread', settings, part());
  const desk = onDemand<typeof openInboxThread>('inbox-thread', settings, part());
  // A wall may run for weeks with no need of the last two. But they could not start while Kafka is down.
  await Promise.all(settings.log ? [front(), back(), desk()] : [front()]);
  return {
    log,
    ...servicesAt(front, 'inlet', 'accounts', 'alerting', 'corrections', 'setup', 'curation', 'deletions'),
    ...servicesAt(back, 'search', 'stories', 'originals', 'history', 'cube', 'briefings'),
    ...servicesAt(desk, 'inbox', 'shortLinks'),
  };
}

/** Starts a thread when it is first asked for, and again if that fails. */
function onDemand<Open extends Opener>(
  name: string,
  options: Parameters<Open>[0],
  stack: AsyncDisposableStack,
): () => Promise<Thread<Open>> {
  let starting: Promise<Thread<Open>> | undefined;
  return () =>
    (starting ??= startThread<Open>(name, options, stack).catch((error: unknown) => {
      starting = undefined;
      throw error;
    }));
}

function servicesAt<Name extends keyof Services>(
  thread: () => Promise<{ api: Record<NoInfer<Name>, unknown> }>,
  ...names: Name[]
): Pick<Services, Name> {
  /** Stands for whatever is at this path on the thread, which need not have started. */
  const standIn = (path: string[]): unknown =>
    new Proxy(() => {}, {
      get: (_, key: string) => standIn([...path, key]),
      async apply(_, __, args) {
        const { api } = await thread();
        return Reflect.apply(
          path.reduce((at, key) => Reflect.get(at, key), api as object) as () => unknown,
          null,
          args,
        );
      },
    });
  return Object.fromEntries(names.map((name) => [name, standIn([name])])) as Pick<Services, Name>;
}
