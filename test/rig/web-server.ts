import { once } from 'node:events';
import { createServer } from 'node:http';

/** A server on loopback that remembers what it was asked. Use it with `await using`. */
export async function webServer(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ path: request.url, headers: request.headers, at: performance.now() });
    handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    server,
    origin: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** The paths asked for since this was last called. */
    takePaths: () => requests.splice(0).map(({ path }) => path),
    async [Symbol.asyncDispose]() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
