import { extname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { MessageChannel, threadName, Worker, workerData } from 'node:worker_threads';
import { type Endpoint, expose, type Remote, type TransferHandler, transferHandlers, wrap } from 'comlink';
import '../../processors/classifier/no-telemetry.ts';
import { Mistake } from '../../processors/mistake.ts';

// V8 would let each heap grow to four times what is live, and give each thread 100 MB for new objects.
setFlagsFromString('--heap-growing-percent=50');
const resourceLimits = { maxYoungGenerationSizeMb: 48 };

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
export type Opener = (options: never) => Promise<{ close(): Promise<void> }>;

export interface Thread<Open extends Opener> {
  readonly api: Remote<Awaited<ReturnType<Open>>>;
}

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
): Promise<Thread<Open>> {
  if (stack.disposed) throw new Error('Tingfeng is stopping');
  const { port1, port2 } = new MessageChannel();
  // The package ships as JavaScript, and a checkout runs as TypeScript.
  const module = new URL(`./${name}${extname(import.meta.url)}`, import.meta.url);
  const worker = new Worker(module, { name: role, resourceLimits, workerData: port2, transferList: [port2] });
  const remote = wrap<{ open(options: unknown): void; close(): void; api: unknown }>(port1 as unknown as Endpoint);
  const opening = remote.open(options);
  stack.defer(async () => {
    // One that failed to open has already ended.
    if (
      await opening.then(
        () => true,
        () => false,
      )
    )
      await remote.close();
    await worker.terminate();
  });
  await opening.catch(async (error: unknown) => {
    await worker.terminate();
    throw error;
  });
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
