import { extname } from 'node:path';
import { MessageChannel, threadName, Worker, workerData } from 'node:worker_threads';
import { type Endpoint, expose, type Remote, type TransferHandler, transferHandlers, wrap } from 'comlink';
import { Mistake } from '../../processors/mistake.ts';

// Comlink keeps only an error's message. A Mistake must arrive as one.
const errors = transferHandlers.get('throw') as TransferHandler<{ value: unknown }, unknown>;
transferHandlers.set('throw', {
  canHandle: (value: unknown): value is { value: unknown } => errors.canHandle(value),
  serialize: (thrown) =>
    thrown.value instanceof Mistake ? [[thrown.value.code, thrown.value.message], []] : errors.serialize(thrown),
  deserialize(sent) {
    if (Array.isArray(sent)) throw new Mistake(sent[0], sent[1]);
    return errors.deserialize(sent);
  },
} satisfies TransferHandler<{ value: unknown }, unknown>);

/** What a thread's module does once it has its arguments. */
type Opener = (options: never) => Promise<{ close(): Promise<void> }>;

/**
 * Starts the module `name` of this folder on a thread of its own, which ends with `stack`. An uncaught error there
 * ends the whole process: everything resumes from the log, and that is better than running on without a role.
 * Its lines in the log name `role`.
 */
export async function startThread<Open extends Opener>(
  name: string,
  options: Parameters<Open>[0],
  stack: AsyncDisposableStack,
  role = threadName || 'gateway',
): Promise<{ api: Remote<Awaited<ReturnType<Open>>> }> {
  const { port1, port2 } = new MessageChannel();
  // The package ships as JavaScript, and a checkout runs as TypeScript.
  const module = new URL(`./${name}${extname(import.meta.url)}`, import.meta.url);
  const worker = new Worker(module, { name: role, workerData: port2, transferList: [port2] });
  const remote = wrap<{ open(options: unknown): void; close(): void; api: unknown }>(port1 as unknown as Endpoint);
  stack.defer(async () => {
    await remote.close();
    await worker.terminate();
  });
  await remote.open(options);
  // Wrapped, because awaiting the proxy itself would ask for a copy of it.
  return { api: remote.api as unknown as Remote<Awaited<ReturnType<Open>>> };
}

/** The last line of a thread's module. */
export function serve(open: Opener): void {
  const served = {
    api: { close: async (): Promise<void> => {} },
    close: () => served.api.close(),
    async open(options: never): Promise<void> {
      served.api = await open(options);
    },
  };
  expose(served, workerData as Endpoint);
}
