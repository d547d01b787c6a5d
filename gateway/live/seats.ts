import type { Socket } from 'socket.io';
import { Mistake } from '../../processors/mistake.ts';
import { Gauge, register } from '../../streams/metrics/client.ts';

/** The connections that have been let in. Only those count, so that strangers cannot take the screens' places. */
export class Seats {
  readonly #most: number;
  readonly #taken = new Set<Socket['conn']>();

  constructor(most: number) {
    this.#most = most;
    register.removeSingleMetric('tingfeng_screens_connected');
    const gauge = new Gauge({
      name: 'tingfeng_screens_connected',
      help: 'Websockets that have been let in.',
      collect: (): void => gauge.set(this.#taken.size),
    });
  }

  /** One connection may join several namespaces, and keeps its seat until it closes. */
  take(connection: Socket['conn']): void {
    if (this.#taken.has(connection) || connection.readyState !== 'open') return;
    if (this.#taken.size >= this.#most) {
      throw new Mistake(
        'overloaded',
        `This gateway has its ${this.#most.toLocaleString('en')} sockets. Close one, raise "sockets", or add a gateway.`,
      );
    }
    this.#taken.add(connection);
    connection.once('close', () => this.#taken.delete(connection));
  }
}
