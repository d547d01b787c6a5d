import type { Server as HttpServer } from 'node:http';
import type { Duplex } from 'node:stream';
import { Server, type Socket } from 'socket.io';
import { z } from 'zod';
import { Mistake } from '../../processors/mistake.ts';
import type { Accounts } from '../../streams/services.ts';
import { demand, identify } from '../http/access.ts';
import { refuseOtherOrigins, secretOf } from '../http/credentials.ts';
import { failureOf } from '../http/errors.ts';
import type { OperationLog } from '../http/operation-log.ts';
import { changeBetween } from './changes.ts';
import { isoTime } from './present.ts';
import type { ScreenEvents, WallView } from './protocol.ts';
import type { WallState } from './wall-state.ts';

const RECHECK_MS = 3000;

const greeting = z.object({ token: z.string().optional(), monitor: z.string().default('all') });

interface Parts {
  readonly accounts: Accounts;
  readonly wall: WallState;
  readonly operations: OperationLog;
  readonly publicUrl: URL | undefined;
}

interface Admission {
  readonly secret: string | undefined;
  readonly view: WallView;
}

type Screen = Socket<object, ScreenEvents, object, Admission>;

/** Feeds walls over Socket.IO, and returns the function that stops it. */
export function serveScreens(server: HttpServer, parts: Parts): () => void {
  const io = new Server<object, ScreenEvents, object, Admission>(server, {
    // Long polling would need sticky sessions, and its requests do not always name their origin.
    transports: ['websocket'],
    serveClient: false,
    maxHttpBufferSize: 16 * 1024,
    connectTimeout: 10_000,
    // A screen whose cable is pulled finds out after the sum of these.
    pingInterval: 5000,
    pingTimeout: 10_000,
  });
  io.use((screen, next) => void admit(screen, parts).then(next));
  io.on('connection', (screen) => {
    feed(screen, parts.wall);
    recheck(screen, parts.accounts);
  });
  parts.wall.setMaxListeners(0);

  // A polite close would wait for frozen screens to answer.
  const connections = new Set<Duplex>();
  server.on('upgrade', (_, connection) => {
    connections.add(connection);
    connection.once('close', () => connections.delete(connection));
  });
  return () => {
    server.removeAllListeners('upgrade');
    io.engine.close();
    for (const connection of connections) connection.destroy();
  };
}

/** Resolves to the refusal, if there is one. */
async function admit(screen: Screen, { accounts, wall, operations, publicUrl }: Parts): Promise<Error | undefined> {
  const { headers, auth, address, issued } = screen.handshake;
  let user: string | null = null;
  const record = (status: number) =>
    operations.add({ user, address, method: 'GET', route: '/socket.io/', status, milliseconds: Date.now() - issued });
  try {
    refuseOtherOrigins(headers, publicUrl);
    const { token: secret = secretOf(headers), monitor } = greeting.parse(auth);
    const principal = await identify(accounts, secret);
    user = principal.name;
    demand(principal, 'wall:read');
    screen.data = { secret, view: wall.view(monitor) };
    record(101);
    return undefined;
  } catch (error) {
    const { status, code, message } = failureOf(error);
    record(status);
    return Object.assign(new Error(message), { data: { code } });
  }
}

/** One event is in flight at a time. A slow screen gets fewer, larger changes, and nothing queues up for it. */
function feed(screen: Screen, wall: WallState): void {
  let shown = screen.data.view;
  let number = 0;
  let ready = false;
  const acknowledged = () => {
    ready = true;
  };
  const catchUp = () => {
    if (!ready) return;
    if (!wall.has(shown.monitor)) return void screen.disconnect(true);
    const view = wall.view(shown.monitor);
    const change = changeBetween(shown, view, number + 1);
    if (!change) return;
    [shown, number, ready] = [view, change.number, false];
    screen.emit('change', change, acknowledged);
  };
  screen.emit('snapshot', { ...shown, number: 0, now: isoTime(Date.now()) }, acknowledged);
  wall.on('turn', catchUp);
  screen.once('disconnect', () => wall.off('turn', catchUp));
}

/** Ends a screen whose session is revoked. While the store is out, screens stay, since that is when a wall is needed. */
function recheck(screen: Screen, accounts: Accounts): void {
  const timer = setTimeout(() => void check(), RECHECK_MS);
  const check = async () => {
    try {
      demand(await identify(accounts, screen.data.secret), 'wall:read');
    } catch (error) {
      if (error instanceof Mistake) screen.disconnect(true);
    }
    if (screen.connected) timer.refresh();
  };
  screen.once('disconnect', () => clearTimeout(timer));
}
