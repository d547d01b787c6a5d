import { LRUCache } from 'lru-cache';
import type { Namespace, Socket } from 'socket.io';
import { z } from 'zod';
import { Mistake } from '../../processors/mistake.ts';
import type { Accounts, Caller, Permission, Principal } from '../../streams/stores/accounts/contract.ts';
import { demand, identify } from '../http/access.ts';
import { refuseOtherOrigins, secretsOf } from '../http/credentials.ts';
import { failureOf } from '../http/errors.ts';
import type { OperationLog } from '../http/operation-log.ts';
import type { Seats } from './seats.ts';

const RECHECK_MS = 3000;

const greeting = z.object({ token: z.string().optional() });

export interface Guard {
  readonly accounts: Accounts;
  readonly operations: OperationLog;
  readonly publicUrl: URL | undefined;
  readonly seats: Seats;
}

/** Lets in those with a permission, for as long as they have it. `prepare` gives a socket's data, and may refuse it. */
export function admit<Data>(
  namespace: Namespace<object, object, object, Data>,
  { accounts, operations, publicUrl, seats }: Guard,
  permission: Permission,
  prepare: (auth: unknown, principal: Principal) => Data,
): void {
  function secretsFor({ handshake: { auth, headers } }: Pick<Socket, 'handshake'>): string[] {
    const { token } = greeting.parse(auth);
    return token ? [token] : secretsOf(headers, auth.monitor);
  }
  const route = `/socket.io${namespace.name}`;

  const admitted = new WeakMap<object, string>();

  /** Resolves to the refusal, if there is one. */
  async function examine(socket: Socket<object, object, object, Data>): Promise<Error | undefined> {
    const { headers, auth, address, issued } = socket.handshake;
    let user: string | null = null;
    const record = (status: number) =>
      operations.add({ user, address, method: 'GET', route, status, milliseconds: Date.now() - issued });
    try {
      refuseOtherOrigins(headers, publicUrl);
      const principal = await identify(accounts, secretsFor(socket));
      user = principal.name;
      demand(principal, permission);
      socket.data = prepare(auth, principal);
      seats.take(socket.conn);
      admitted.set(socket, principal.credential.id);
      record(101);
      return undefined;
    } catch (error) {
      const { status, code, message } = failureOf(error);
      record(status);
      return Object.assign(new Error(message), { data: { code } });
    }
  }

  /** Thousands of screens may show one display link, and one look at the store serves them all. */
  const looks = new LRUCache<string, Promise<Caller>>({ max: 10_000, ttl: 1000 });
  function lookAgain(secrets: string[]): Promise<Caller> {
    const look = looks.get(secrets.join()) ?? identify(accounts, secrets);
    if (!looks.has(secrets.join())) looks.set(secrets.join(), look);
    return look;
  }

  namespace.use((socket, next) => void examine(socket).then(next));
  namespace.on('connection', (socket) => {
    const timer = setTimeout(() => void recheck(), RECHECK_MS);
    // While the store is out, sockets stay, since that is when they are needed.
    const recheck = async () => {
      try {
        const principal = await lookAgain(secretsFor(socket));
        demand(principal, permission);
        // A display link that stands behind an ended session does not inherit what the session was shown.
        if (principal.credential.id !== admitted.get(socket)) socket.disconnect(true);
      } catch (error) {
        if (error instanceof Mistake) socket.disconnect(true);
      }
      if (socket.connected) timer.refresh();
    };
    socket.once('disconnect', () => clearTimeout(timer));
  });
}
