import type { Server as HttpServer } from 'node:http';
import type { Duplex } from 'node:stream';
import { Server } from 'socket.io';
import { sharingParser } from './shared-json.ts';

/** Socket.IO on the gateway's port. */
export function openSockets(server: HttpServer): { io: Server } & Disposable {
  const io = new Server(server, {
    // Long polling would need sticky sessions, and its requests do not always name their origin.
    transports: ['websocket'],
    parser: sharingParser,
    serveClient: false,
    maxHttpBufferSize: 16 * 1024,
    connectTimeout: 10_000,
    // A screen whose cable is pulled finds out after the sum of these.
    pingInterval: 5000,
    pingTimeout: 10_000,
  });

  // A polite close would wait for frozen screens to answer.
  const connections = new Set<Duplex>();
  server.on('upgrade', (_, connection) => {
    connections.add(connection);
    connection.once('close', () => connections.delete(connection));
  });
  return {
    io,
    [Symbol.dispose]() {
      server.removeAllListeners('upgrade');
      io.engine.close();
      for (const connection of connections) connection.destroy();
    },
  };
}
