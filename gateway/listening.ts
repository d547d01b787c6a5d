import { Mistake } from '../processors/mistake.ts';

interface Place {
  readonly host: string;
  readonly port: number;
  /** What chooses the port, such as `--port`. */
  readonly chosenBy: string;
}

/** Why listening fails, in the cases that the operator can mend. */
const listenMistakes: Record<string, (place: Place) => string> = {
  EADDRINUSE: ({ port, chosenBy }) =>
    `Port ${port} is in use. Stop what is using it, or choose another with ${chosenBy}.`,
  EACCES: ({ port, chosenBy }) => `This user may not listen on port ${port}. Choose one above 1023 with ${chosenBy}.`,
  EADDRNOTAVAIL: ({ host }) => `${host} is not an address of this machine. Use 127.0.0.1, or 0.0.0.0 for all.`,
};

export function cannotListen(error: NodeJS.ErrnoException, place: Place): never {
  const explain = listenMistakes[error.code ?? ''];
  throw explain ? new Mistake('cannot_listen', explain(place)) : error;
}

export function urlOf(host: string, { port }: { port: number }): string {
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}
