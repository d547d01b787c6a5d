import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

const [METADATA, FIND_COORDINATOR, END_TXN] = [3, 10, 26];

/** Calls back with each of Kafka's length-prefixed frames. */
function onFrames(socket: Socket, take: (frame: Buffer) => void) {
  let pending = Buffer.alloc(0);
  socket.on('data', (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 4 && pending.length >= 4 + pending.readInt32BE()) {
      const size = 4 + pending.readInt32BE();
      take(pending.subarray(0, size));
      pending = pending.subarray(size);
    }
  });
}

/** A host and port as they stand in an answer. */
function onTheWire(host: string, port: number) {
  const bytes = Buffer.alloc(host.length + 4, host);
  bytes.writeInt32BE(port, host.length);
  return bytes;
}

/** Stands before each broker, and puts itself in their place in the answers that name them. */
export async function kafkaProxy(url: string) {
  const renamings: [Buffer, Buffer][] = [];
  const sockets = new Set<Socket>();
  let trap: { id: string; hangUp: boolean; sprung: () => void } | undefined;

  function relay(client: Socket, broker: Socket) {
    const asked = new Map<number, Buffer>();
    let deaf = false;
    for (const socket of [client, broker]) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {});
      socket.on('close', () => (sockets.delete(socket), client.destroy(), broker.destroy()));
    }
    onFrames(client, (request) => {
      asked.set(request.readInt32BE(8), request);
      broker.write(request);
    });
    onFrames(broker, (answer) => {
      const request = asked.get(answer.readInt32BE(4));
      asked.delete(answer.readInt32BE(4));
      const api = request.readInt16BE(4);
      // Only a commit that the broker has carried out, as its error code of 0 says.
      if (api === END_TXN && trap && request.includes(trap.id) && answer.readInt16BE(12) === 0) {
        deaf = true;
        if (trap.hangUp) client.destroy();
        trap.sprung();
        trap = undefined;
      }
      if (api === METADATA || api === FIND_COORDINATOR)
        for (const [real, proxied] of renamings) if (answer.includes(real)) proxied.copy(answer, answer.indexOf(real));
      if (!deaf) client.write(answer);
    });
  }

  const servers = [];
  for (const address of url.replace('kafka://', '').split(',')) {
    const [host, port] = address.split(':');
    const server = createServer((client) => relay(client, connect(Number(port), host))).listen(0, host);
    await once(server, 'listening');
    const own = (server.address() as AddressInfo).port;
    renamings.push([onTheWire(host, Number(port)), onTheWire(host, own)]);
    servers.push({ server, address: `${host}:${own}` });
  }
  return {
    url: `kafka://${servers.map(({ address }) => address).join()}`,
    /** Swallows the answer to the next commit whose transactional id holds `id`. Returns whether it has yet. */
    swallowCommit(id: string, { hangUp }: { hangUp: boolean }) {
      let done = false;
      trap = { id, hangUp, sprung: () => (done = true) };
      return () => done;
    },
    [Symbol.dispose]() {
      for (const { server } of servers) server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
